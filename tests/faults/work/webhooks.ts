import assert from 'node:assert/strict';
import { caughtUp } from '../site';

/** Each new task must reach a webhook, and however often it does, under one `webhook-id`. */
export async function webhookWork(site) {
  const { receiver, guild } = site;
  await guild.owner.ok.post(`${guild.path}/webhooks`, {
    url: receiver.url,
    event_types: ['task.created'],
    selection: 'entityId',
  });

  return {
    workers: [],
    async verify() {
      const tasks = await site.all('tasks', 'id text');
      const owed = tasks.filter(({ text }) => !text.startsWith('Imported'));
      const messageIds = new Map();
      let seen = 0;
      await caughtUp(() => {
        for (const { body, headers } of receiver.requests.slice(seen)) {
          const [taskId, messageId] = [body.data.entityId, headers['webhook-id']];
          assert.equal(messageIds.get(taskId) ?? messageId, messageId, `task ${taskId} came as two messages`);
          messageIds.set(taskId, messageId);
        }
        seen = receiver.requests.length;
        return owed.every(({ id }) => messageIds.has(id));
      });
      return { 'webhook messages': messageIds.size, 'of them delivered again': seen - messageIds.size };
    },
  };
}
