import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';

/** Makes, comments on, edits and deletes single tasks, and changes several in a batch. */
export async function taskWork(site) {
  const { tasks, path } = site.guild;
  let batches = 0;

  async function writeOne(number) {
    const text = randomUUID();
    const assigned_user_ids = number % 2 ? [site.assignee.id] : [];
    const { id } = await site.write('POST', tasks, { text, assigned_user_ids });
    if (number % 2) site.assigned.push({ id, text });
    await site.write('POST', `${tasks}/${id}/comments`, { text: `On ${text}` });
    // Sent twice without its key, this would be a version conflict.
    await site.write('PUT', `${tasks}/${id}`, { text: `${text} edited`, expected_version: 1 });
    site.tasks.set(`${text} edited`, [`On ${text}`]);
    if (number % 3 === 2)
      await site.write('DELETE', `${tasks}/${(await site.write('POST', tasks, { text: 'Short-lived' })).id}`);
  }

  async function writeBatch() {
    const [kept, renamed, dropped, added] = Array.from({ length: 4 }, () => randomUUID());
    const create = [kept, renamed, dropped].map((text) => ({ text }));
    const { created } = await site.write('POST', `${path}/tasks/batch`, { create });
    await site.write('POST', `${path}/tasks/batch`, {
      create: [{ text: added }],
      update: [{ id: created[1].id, text: `${renamed} edited` }],
      delete: [created[2].id],
    });
    for (const text of [kept, `${renamed} edited`, added]) site.tasks.set(text, []);
    batches += 2;
  }

  return {
    workers: [{ round: writeOne }, { round: writeOne }, { round: writeBatch }],

    /** Also holds the tasks of imports and live clients to what was acknowledged. */
    async verify() {
      const stored = await site.all('tasks', 'text comments { nodes { text } }');
      const found = stored.map(({ text, comments }) => [text, comments.nodes.map((each) => each.text)]);
      assert.deepEqual(new Map(found), site.tasks);
      assert.equal(stored.length, site.tasks.size, 'a task is doubled');
      return { tasks: stored.length, batches };
    },
  };
}
