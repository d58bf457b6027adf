import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { openWorkspace } from '../../../src/client/node';

const FIELDS = ['id', 'text', 'version', 'columnId', 'position', 'status'];

const byId = (tasks) => new Map([...tasks].map((task) => [task.id, FIELDS.map((field) => task[field])]));

/** A `guildhall/client` on each node writes through its outbox. In the end each copy must equal the database. */
export async function liveClientWork(site) {
  const { guild } = site;
  const copies = await Promise.all(
    site.nodes.map(({ url }) => openWorkspace({ url, token: guild.owner.key, guildId: guild.id })),
  );
  let writes = 0;

  const roundOf = (workspace) => async () => {
    const text = randomUUID();
    const { id } = await workspace.createTask(guild.project.id, { text });
    await Promise.all([
      workspace.updateTask(id, { text: `${text} edited`, status: 'IN_PROGRESS' }),
      workspace.addComment(id, `On ${text}`),
    ]);
    site.tasks.set(`${text} edited`, [`On ${text}`]);
    writes += 3;
    await pause(site.sender.isDuringFault ? 1000 : 150);
  };

  return {
    // Its own pauses between attempts grow to several seconds.
    workers: copies.map((workspace) => ({ round: roundOf(workspace), isSlow: true })),
    async verify() {
      const stored = byId(await site.all('tasks', FIELDS.join(' ')));
      for (const workspace of copies) {
        await workspace.catchUp();
        assert.deepEqual(byId(workspace.tasks.values()), stored);
        await workspace.close();
      }
      return { 'writes by live clients': writes };
    },
  };
}
