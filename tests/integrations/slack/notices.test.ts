import { MINUTE } from '../../../src/platform/clock';
import { race } from '../../support/waiting';
import { chat, deliver, guild, link, mention, service, tasks, team } from './team';

describe('messages from the bot', () => {
  test.each([
    ['a reply', () => deliver(mention('list'))],
    ['a notice', (member) => guild.newTask({ assigned_user_ids: [member.id] })],
  ])('%s waits as long as Retry-After says, and so does the next', async (_, cause) => {
    const member = await guild.member();
    await link(member, 'U2');
    chat.answer = () => ({ status: 429, headers: { 'retry-after': '600' }, body: { ok: false } });
    await cause(member);
    await service.settle();
    chat.answer = chat.usual;
    await cause(member);
    await service.travel(9 * MINUTE);
    expect(chat.calls).toHaveLength(1);
    await service.travel(MINUTE);
    expect(chat.calls).toHaveLength(3);
  });

  test('a mention runs as a command once, however often it is delivered, and is answered in its thread', async () => {
    const event = mention('add From a thread', { thread_ts: '1.2' });
    await race(3, () => deliver(event));
    await service.travel(47 * 60 * MINUTE);
    await deliver(event);
    await deliver(mention('add From a bot', { bot_id: 'B1' }));
    await service.settle();
    expect(await tasks()).toHaveLength(1);
    expect(chat.calls).toMatchObject([
      { path: '/chat.postMessage', channel: 'C1', thread_ts: '1.2', text: 'Added #1 From a thread' },
    ]);
    expect(chat.calls[0].headers.authorization).toBe('Bearer xoxb-test');
  });

  test('a refused mention is answered to its writer alone', async () => {
    await deliver(mention('list', { user: 'U9' }));
    await service.settle();
    expect(chat.calls).toMatchObject([{ path: '/chat.postEphemeral', channel: 'C1', user: 'U9' }]);
  });

  test("a linked member's notice is a direct message instead of a mail", async () => {
    const member = await guild.member({ email: `${team}@example.com`.toLowerCase() });
    await link(member, 'U2');
    await guild.newTask({ text: 'Ping <!here>', assigned_user_ids: [member.id] });
    expect(await service.mailTo(`${team}@example.com`.toLowerCase())).toEqual([]);
    expect(chat.calls).toMatchObject([
      { channel: 'U2', text: expect.stringContaining('Ping &lt;!here&gt;') },
    ]);
  });

  test('the kinds that a member keeps from chat go by mail, also from one write', async () => {
    const email = `${team}@example.com`.toLowerCase();
    const member = await guild.member({ email });
    await link(member, 'U2');
    await member.ok.put(`${guild.path}/notifications/settings`, { chat: ['mentioned'] });
    await guild.newTask({ description: `<@${member.id}>`, assigned_user_ids: [member.id] });
    expect(await service.mailTo(email)).toMatchObject([{ subject: 'Owner assigned you to #1 Task' }]);
    expect(chat.calls).toMatchObject([{ text: expect.stringMatching(/^Owner mentioned you in #1 Task\n/) }]);
  });

  test.each([
    ['is mailed if the platform refuses it', { body: { ok: false, error: 'channel_not_found' } }, 1, 1],
    ['waits out an outage', { status: 503, body: {} }, 2, 0],
  ])('a notice %s', async (_, answer, attempts, mails) => {
    const email = `${team}@example.com`.toLowerCase();
    const member = await guild.member({ email });
    await link(member, 'U2');
    chat.answer = () => answer;
    await guild.newTask({ assigned_user_ids: [member.id] });
    await service.settle();
    chat.answer = chat.usual;
    await service.travel(MINUTE);
    expect([chat.calls.length, (await service.mailTo(email)).length]).toEqual([attempts, mails]);
  });

  test.each([
    ['an outage is tried again', { status: 503, body: {} }, 2],
    ['a refusal is not', { body: { ok: false, error: 'channel_not_found' } }, 1],
  ])('%s', async (_, answer, attempts) => {
    chat.answer = () => answer;
    await deliver(mention('list'));
    await service.settle();
    chat.answer = chat.usual;
    await service.travel(MINUTE);
    expect(chat.calls).toHaveLength(attempts);
  });
});
