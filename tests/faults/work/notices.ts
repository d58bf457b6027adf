import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { caughtUp } from '../site';

/** The assignee reads their inbox. Each assignment must be there once, keep its mark, and be mailed. */
export async function noticeWork(site) {
  const { sender, assignee, mail } = site;
  const inbox = `${site.guild.path}/notifications`;
  const marked = new Set();

  async function round() {
    const { notifications } = await sender.read(assignee, `${inbox}?unread=true`);
    const ids = notifications.map(({ id }) => id);
    for (const id of ids) assert(!marked.has(id), `notification ${id} has lost its mark`);
    if (ids.length > 0) await sender.write(assignee, 'POST', `${inbox}/read`, { ids });
    for (const id of ids) marked.add(id);
    await pause(200);
  }

  const mailsFor = (text) =>
    mail.subjects.filter((subject) => /assigned/.test(subject) && subject.includes(text)).length;

  return {
    workers: [{ round }],
    async verify() {
      await caughtUp(() => site.assigned.every(({ text }) => mailsFor(text)));
      const notices = await site.all('notifications', 'id kind read taskId', { user: assignee });
      assert.deepEqual(
        notices
          .filter(({ kind }) => kind === 'ASSIGNED')
          .map(({ taskId }) => taskId)
          .sort(),
        site.assigned.map(({ id }) => id).sort(),
        'the inbox differs',
      );
      assert.deepEqual(new Set(notices.filter(({ read }) => read).map(({ id }) => id)), marked);
      return {
        'assignments, each in the inbox once and mailed': site.assigned.length,
        'mails received twice': site.assigned.filter(({ text }) => mailsFor(text) > 1).length,
      };
    },
  };
}
