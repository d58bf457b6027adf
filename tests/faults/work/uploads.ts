import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { formWith } from '../../support/files';
import { caughtUp } from '../site';

export async function uploadWork(site) {
  const path = `${site.guild.path}/files`;
  const files = new Map();

  async function round() {
    const bytes = randomBytes(20_000);
    files.set((await site.write('POST', `${path}/upload`, formWith(bytes, randomUUID()))).id, bytes);
    await pause(100);
  }

  return {
    workers: [{ round }],
    async verify() {
      const stored = await caughtUp(async () => {
        const all = await site.list(path, 'files');
        return all.every(({ scan_status }) => scan_status !== 'pending') && all;
      });
      assert.deepEqual(stored.map(({ id }) => id).sort(), [...files.keys()].sort(), 'the files differ');
      for (const [id, bytes] of files)
        assert(
          (await site.guild.owner.get(`${path}/${id}/content`)).bytes.equals(bytes),
          `file ${id} differs`,
        );
      return { uploads: files.size };
    },
  };
}
