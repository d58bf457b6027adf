import { newGuild } from '../support/guild';

/** A guild made through the API, with an ordinary member. Each task has an assignee, labels, two comments and history. */
export async function newBoard({ operator }, taskCount = 0) {
  const guild = await newGuild(operator);
  const member = await guild.member();
  const labelIds = [];
  for (const name of ['bug', 'backend', 'design'])
    labelIds.push((await guild.owner.ok.post(`${guild.path}/labels`, { name })).id);

  const taskIds = [];
  for (let index = 0; index < taskCount; index++) {
    const { id } = await member.ok.post(guild.tasks, {
      text: `Task ${index}: make the import handle large files`,
      description: 'It stops at about ten thousand rows, with no message. Stream it instead.',
      status: index % 3,
      deadline: '2031-03-04',
      assigned_user_ids: [member.id],
      label_ids: labelIds.slice(0, 2),
    });
    await member.ok.put(`${guild.tasks}/${id}`, { priority: 2 });
    for (const text of ['I can reproduce this.', 'A fix is on its way.'])
      await member.ok.post(`${guild.tasks}/${id}/comments`, { text });
    taskIds.push(id);
  }

  // The load generator writes each body's length into the headers, so they cannot be shared.
  const headers = () => ({ authorization: member.authorization, 'content-type': 'application/json' });
  const post = (path, body) => ({ method: 'POST', path, headers: headers(), body: JSON.stringify(body) });
  const newTask = (text = 'Make the export handle large files') => ({
    text,
    column_id: guild.project.columns[0].id,
    assigned_user_ids: [member.id],
    label_ids: labelIds.slice(0, 1),
  });
  return {
    ...guild,
    caller: member,
    labelIds,
    taskIds,
    get: (path) => ({ path: `/consumer/v1${path}`, headers: { authorization: member.authorization } }),
    /** A read whose address has not been asked for before, and so is not in the answer cache. */
    getAfresh(path) {
      return this.get(`${path}${path.includes('?') ? '&' : '?'}n=${reads++}`);
    },
    graphql: (query, variables) => post('/graphql', { query, variables }),
    create: (text) => post(`/consumer/v1${guild.tasks}`, newTask(text)),
    createMany: (count) =>
      post(`/consumer/v1${guild.path}/tasks/batch`, { create: Array(count).fill(newTask()) }),
  };
}

let reads = 0;

export async function ask(server, { path, ...request }) {
  const response = await fetch(server.url + path, request);
  const body = await response.json();
  if (!response.ok || body.errors) throw new Error(`${path}: ${JSON.stringify(body)}`);
  return body;
}
