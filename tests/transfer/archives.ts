import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { extract, pack } from 'tar-stream';

export async function exportOf(guild, { by = guild.owner, query = '' } = {}) {
  const { status, bytes } = await by.get(`${guild.path}/export${query}`);
  expect(status).toBe(200);
  return bytes;
}

/** An archive's entries by name. */
export async function unpack(archive) {
  const [entries, tar] = [{}, extract()];
  tar.end(gunzipSync(archive));
  for await (const entry of tar) entries[entry.header.name] = await buffer(entry);
  return entries;
}

export async function repack(entries) {
  const tar = pack();
  for (const [name, content] of Object.entries(entries)) tar.entry({ name }, content);
  tar.finalize();
  return gzipSync(await buffer(tar));
}

export const recordsIn = (entries, kind) =>
  Object.entries(entries).flatMap(([name, bytes]) => (name.startsWith(`${kind}/`) ? JSON.parse(bytes) : []));

const KINDS = [
  'labels',
  'projects',
  'milestones',
  'tasks',
  'comments',
  'topics',
  'documents',
  'tickets',
  'folders',
  'files',
];

/** What an archive holds, with each id replaced by what it stands for, so that two guilds' can be compared. */
export async function contentOf(archive) {
  const entries = await unpack(archive);
  const content = Object.fromEntries(KINDS.map((kind) => [kind, recordsIn(entries, kind)]));
  const names = new Map([[JSON.parse(entries['manifest.json']).guild.id, 'the guild']]);
  for (const { id, name } of recordsIn(entries, 'people')) names.set(id, name);
  for (const [kind, records] of Object.entries(content)) {
    for (const { id, columns = [], number, name, title } of records) {
      if (id) names.set(id, `${kind} ${number ?? name ?? title}`);
      for (const [rank, column] of columns.entries()) names.set(column.id, `column ${rank}`);
    }
  }
  const above = (task) =>
    content.tasks.filter((other) => other.columnId === task.columnId && other.position < task.position);
  const places = content.tasks.map((task) => above(task).length);
  content.tasks.forEach((task, index) => (task.position = places[index]));
  for (const file of content.files) file.bytes = entries[`blobs/${file.id}`]?.toString('base64');

  const withNames = (record) =>
    JSON.stringify(record).replace(/[\da-f]{8}-[\da-f-]{27}/g, (id) =>
      JSON.stringify(names.get(id) ?? id).slice(1, -1),
    );
  return Object.fromEntries(
    KINDS.map((kind) => [
      kind,
      content[kind]
        .map(withNames)
        .sort()
        .map((json) => JSON.parse(json)),
    ]),
  );
}
