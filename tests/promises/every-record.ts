import { createHmac } from 'node:crypto';
import { sendMail } from '../../src/domain/messages/mail/mail.jobs';
import { exampleCall, routes, send } from '../routes/examples';
import { filesOf } from '../support/files';
import { until } from '../support/waiting';

export const CHAT_SECRET = 'the-signing-secret';

/** Sends the example of every route that writes, each in a guild of its own. */
async function sendExamples(service) {
  for (const route of routes.filter(({ method, testedIn }) => !testedIn && /^P/.test(method))) {
    const answer = await send(route, await exampleCall(service, await service.guild(), route));
    expect([route.title, answer.status]).toEqual([route.title, route.status]);
  }
}

async function useChatApp(service) {
  const guild = await service.guild({ id: 'T1' });
  const deliver = (hook, body) => {
    const timestamp = String(service.clock.time / 1000);
    const signature = createHmac('sha256', CHAT_SECRET).update(`v0:${timestamp}:${body}`).digest('hex');
    const headers = { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': `v0=${signature}` };
    return service.anonymous.ok.post(`/chatapp/${hook}`, body, headers);
  };
  const { code } = await guild.owner.ok.post(`${guild.path}/chatapp/link-code`);
  await deliver(
    'command',
    new URLSearchParams({ team_id: 'T1', user_id: 'U1', text: `link ${code}`, trigger_id: '1' }),
  );
  const event = { type: 'app_mention', user: 'U1', channel: 'C1', text: '<@UBOT> add From chat' };
  await deliver('events', JSON.stringify({ type: 'event_callback', team_id: 'T1', event_id: 'E1', event }));
}

/** Makes what no route's example does: reminders, a failing webhook, a summary, commits and a used retry key. */
async function useGuild(service, failingReceiver) {
  const guild = await service.guild();
  const { owner, path, tasks } = guild;
  await owner.ok.put(path, { logging_webhook_url: failingReceiver.url });
  await owner.ok.get(`${path}/webhook-secret`);
  const deadline = new Date(service.clock.time + 3_600_000).toISOString();
  const body = { text: 'Due soon', deadline, assigned_user_ids: [owner.id] };
  const task = await owner.ok.post(tasks, body, { 'idempotency-key': 'first' });
  await owner.ok.post(`${tasks}/${task.id}/comments`, { text: 'Nearly done.' });
  await owner.ok.get(`${tasks}/${task.id}/comments/summarize`);
  await owner.ok.delete(`${path}/members/${(await guild.member()).id}`);
  const { code_host_key } = await owner.ok.post(`${path}/code-host-key`);
  await service.anonymous.ok.post(`/code-host/${code_host_key}`, {
    commits: [{ id: 'a1', message: 'Fix #1' }],
  });
  await service.travel(0);
  return guild;
}

/** Puts rows in every table. Some exist only while work is under way, so `meanwhile` is called in the midst of that. */
export async function withEveryRecord(service, { model, failingReceiver }, meanwhile) {
  service.receiver = failingReceiver;
  await sendExamples(service);
  await useChatApp(service);
  const guild = await useGuild(service, failingReceiver);
  const { services } = service;

  services.mailer.send = () => Promise.reject(Object.assign(new Error('Away'), { code: 'ECONNECTION' }));
  await sendMail.enqueue(
    { sql: services.db, services },
    { to: 'late@example.com', subject: 'Late', text: 'Hello' },
  );
  await service.settle();
  await services.worker.stop();
  await guild.owner.ok.delete(`${guild.path}/files/${(await filesOf(guild).upload()).id}`);
  await service.anonymous.post('/sign-in-links', { email: 'someone@example.com' });

  const [release, calls] = [model.hold(), model.calls.length];
  const asking = guild.owner.ok.post('/chat/messages', {
    workspaceId: guild.id,
    messages: [{ role: 'user', content: 'What is due?' }],
  });
  await until(() => model.calls.length > calls);
  await services.meter.flush();
  await meanwhile().finally(release);
  await asking;
}
