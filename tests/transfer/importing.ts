import { until } from '../support/waiting';

/** The form of an import. Its options follow the file, as they do in most `curl` commands. */
export function importForm(content, { name = 'Tasks.csv', ...options } = {}) {
  const form = new FormData();
  const isJson = typeof content === 'object' && !ArrayBuffer.isView(content);
  form.set('file', new Blob([isJson ? JSON.stringify(content) : content]), name);
  for (const [field, value] of Object.entries(options))
    form.set(field, typeof value === 'object' ? JSON.stringify(value) : String(value));
  return form;
}

export const sheetOf = (count) =>
  ['Title', ...Array.from({ length: count }, (_, n) => `Task ${n + 1}`)].join('\n');

/** A member's imports into a guild. */
export function importsOf(guild, by = guild.owner) {
  const path = `${guild.path}/imports`;
  const get = ({ id }) => by.ok.get(`${path}/${id}`);
  const ended = (begun) =>
    until(async () => {
      const report = await get(begun);
      return ['done', 'failed', 'undone'].includes(report.state) && report;
    }, 100_000);
  const begin = (...file) => by.ok.post(path, importForm(...file));
  return {
    path,
    get,
    ended,
    begin,
    send: (...file) => by.post(path, importForm(...file)),
    run: async (...file) => ended(await begin(...file)),
    undo: async ({ id }) => ended(await by.ok.post(`${path}/${id}/undo`)),
  };
}

/** All of a guild's tasks, by creation. */
export async function tasksIn(guild, query = '') {
  const tasks = [];
  for (let after = ''; ;) {
    const page = await guild.owner.ok.get(`${guild.path}/tasks?${query}${after}`);
    tasks.push(...page.tasks);
    if (!page.next_cursor) return tasks;
    after = `&after_cursor=${page.next_cursor}`;
  }
}

export const cursorOf = async (guild) =>
  (await guild.owner.ok.graphql('query ($id: ID!) { guild(id: $id) { cursor } }', { id: guild.id })).guild
    .cursor;
