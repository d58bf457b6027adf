import { useService } from '../support/service';
import { useModel } from './stand-ins';

// Importing this gives a test file its service and model, and for each test a guild with a commented task.

export const model = useModel();
const plans = { ai_tokens: { free: 0, starter: 6000, pro: 1_000_000 } };
export const service = useService(() => ({ env: model.env(), plans }));

export let guild, task;
beforeEach(async () => {
  guild = await service.guild();
  task = await guild.newTask({ text: 'Choose a database' });
  await comment('PostgreSQL has what we need.');
});

export const comment = (text) => guild.owner.ok.post(`${guild.tasks}/${task.id}/comments`, { text });
export const summarize = (user = guild.owner, operationId = undefined, { id } = task) =>
  user.get(
    `${guild.tasks}/${id}/comments/summarize`,
    undefined,
    operationId && { 'x-ai-operation-id': operationId },
  );
export const usage = (user = guild.owner) => user.ok.get(`/chat/usage?workspaceId=${guild.id}`);
export const converse = (messages, user = guild.owner) =>
  user.post('/chat/messages', { workspaceId: guild.id, messages });
export const ask = (content, user = guild.owner) => converse([{ role: 'user', content }], user);

export async function seated(seat) {
  const member = await guild.member();
  await guild.owner.ok.put(`${guild.path}/members/${member.id}`, { seat });
  return member;
}

export const restartWith = (env) => service.settle().then(() => service.restart({ env }));
