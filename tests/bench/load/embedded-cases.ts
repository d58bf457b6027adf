import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { readdirSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { until } from '../../support/waiting';
import { rest, served } from './send';

const MB = 2 ** 20;

const freeBytes = (folder) => statfsSync(folder).bavail * statfsSync(folder).bsize;

/** Without the write-ahead log, which has a bound of its own. */
const tableBytes = (folder) =>
  readdirSync(path.join(folder, 'database/base'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce(
      (sum, { parentPath, name }) =>
        sum + (statSync(path.join(parentPath, name), { throwIfNoEntry: false })?.size ?? 0),
      0,
    );

/** Text of a length, drawn at random from so many words of seven letters. It hardly compresses. */
function proseOf(length, vocabulary, letters) {
  const pick = (items) => items[randomInt(items.length)];
  const words = Array.from({ length: vocabulary }, () =>
    Array.from({ length: 7 }, () => pick(letters)).join(''),
  );
  return Array.from({ length: length / 8 }, () => `${pick(words)} `).join('');
}

async function saving(guild) {
  const { id } = await guild.owner.ok.post(`${guild.path}/documents`, {
    project_id: 'default',
    title: 'Notes',
    content: '',
  });
  return async (server, content) =>
    served(
      await rest(server, `${guild.path}/documents/${id}`, {
        as: guild.owner,
        method: 'PUT',
        body: { content },
      }),
    );
}

export const EMBEDDED_CASES = {
  'full-disk': {
    title: 'Embedded: writes with under 16 MB of disk left',
    needsSmallDisk: true,
    prepare:
      ({ env }, guild) =>
      async (server) => {
        const ballast = path.join(env.DATA_DIR, 'ballast');
        const write = () => rest(server, guild.tasks, { as: guild.owner, body: { text: 'Task' } });
        assert(freeBytes(env.DATA_DIR) < 1024 * MB, '--small-disk must be on a file system of 1 GB at most.');
        writeFileSync(ballast, Buffer.alloc(freeBytes(env.DATA_DIR) - 8 * MB));
        await until(async () => (await write()).status === 503);
        served(await rest(server, guild.tasks, { as: guild.owner }));
        rmSync(ballast);
        await until(async () => (await write()).status === 201);
      },
  },

  saves: {
    title: 'Embedded: 477 saves of one 200 kB document',
    alsoAsks: '/healthz',
    async prepare({ env }, guild, size) {
      const save = await saving(guild);
      const text = proseOf(200_000, 500, 'abcdefghijklmnopqrstuvwxyz');
      return async (server) => {
        const before = tableBytes(env.DATA_DIR);
        for (let n = 0; n < 477 * size; n++) await save(server, `${n} ${text}`);
        return { figure: ['tables grew by', ' MB', (tableBytes(env.DATA_DIR) - before) / MB, 48] };
      };
    },
  },

  cyrillic: {
    title: 'Embedded: one save of 500,000 Cyrillic characters',
    alsoAsks: '/healthz',
    async prepare(_, guild, size) {
      const save = await saving(guild);
      const content = proseOf(500_000 * size, 20_000, 'абвгдежзиклмнопрстуфхцчшэюя');
      return (server) => save(server, content);
    },
  },
};
