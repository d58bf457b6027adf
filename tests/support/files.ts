import { randomUUID } from 'node:crypto';

/** A whole image, one pixel in size. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

export function formWith(content = 'Hello', name = 'hello.txt', type = 'text/plain') {
  const form = new FormData();
  form.set('file', new Blob([content], { type }), name);
  return form;
}

export const freeHost = () => `${randomUUID()}.example.test`;

/** The ways to put a file into a guild. Each takes the arguments of `formWith` and returns the file. */
export function filesOf(guild, by = guild.owner) {
  const cdn = `${by.server.url}/cdn`;
  const taskUrl = (task) => `${cdn}/tasks/attachments/${guild.id}/${task.id}`;
  const ticketUrl = (ticket) => `${cdn}/tickets/attachments/${guild.id}/${ticket.id}`;
  const domains = `${guild.path}/pages/domains`;
  return {
    async inDocument(content = PNG) {
      const { id } = await by.ok.post(`${guild.path}/documents`, {
        project_id: 'default',
        title: 'Plan',
        content: '',
      });
      return by.ok.post(`${cdn}/documents/images/${guild.id}/${id}`, formWith(content, 'plan.png'));
    },
    taskUrl,
    ticketUrl,
    domains,
    newFolder: (body = {}) => by.ok.post(`${guild.path}/files`, { name: 'Folder', ...body }),
    newTicket: (projectId = 'default', body = {}) =>
      by.ok.post(`${guild.path}/projects/${projectId}/tickets`, { title: 'Ticket', ...body }),
    newDomain: (body = {}) => by.ok.post(domains, { domain: freeHost(), ...body }),
    usage: () => by.ok.get(`${guild.path}/storage-usage`),

    upload: (...file) => by.ok.post(`${guild.path}/files/upload`, formWith(...file)),
    inFolder: (folder, ...file) =>
      by.ok.post(`${guild.path}/files/upload?folder_id=${folder.id}`, formWith(...file)),
    onTask: (task, ...file) => by.ok.post(taskUrl(task), formWith(...file)),
    onTicket: (ticket, ...file) => by.ok.post(ticketUrl(ticket), formWith(...file)),
    async asLogo(domain, content = PNG, name = 'logo.png') {
      const { logo_url: url } = await by.ok.post(
        `${domains}/${domain.id}/assets/logo`,
        formWith(content, name),
      );
      return { id: url.split('/').at(-1), url };
    },

    async signedUrl({ id }) {
      const query = 'query ($guild: ID!, $id: ID!) { guild(id: $guild) { file(id: $id) { downloadUrl } } }';
      return (await by.ok.graphql(query, { guild: guild.id, id })).guild.file.downloadUrl;
    },
  };
}
