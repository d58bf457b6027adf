import { createHmac } from 'node:crypto';
import { HOUR } from '../../src/platform/clock';
import { invitationIn, monday, newAddress, newLink, startAfresh } from '../calendar/support';
import { useChatApi } from '../integrations/stand-ins';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { rowsOf } from '../workflows/leftovers';

const SECRET = 'the-signing-secret';
const chat = useChatApi();
const service = useService(() => ({
  env: { SLACK_SIGNING_SECRET: SECRET, SLACK_BOT_TOKEN: 'xoxb-test', SLACK_API_URL: chat.url },
}));
beforeEach(() => startAfresh(service));

test('deleting a guild cancels the bookings that are still to come', async () => {
  const guild = await service.guild();
  const link = await newLink(guild);
  const [past, coming] = [newAddress(), newAddress()];
  await (await link.book(monday('10:00'), { email: past })).confirm();
  await (await link.book(monday('14:00'), { email: coming })).confirm();
  await service.travel(monday('12:00'));
  await startAfresh(service);

  await guild.owner.ok.delete(guild.path, { confirm_name: guild.name });
  expect((await service.mailTo(coming)).map(invitationIn)).toMatchObject([
    { method: 'CANCEL', start: monday('14:00') },
  ]);
  expect(await service.mailTo(past)).toEqual([]);
  expect(await rowsOf(service, guild)).toEqual([]);
});

test('a notice comes by mail once the chat platform has been away for three attempts', async () => {
  const guild = await service.guild({ id: 'T1' });
  const email = newAddress();
  const member = await guild.member({ email });
  const { code } = await member.ok.post(`${guild.path}/chatapp/link-code`);
  const command = new URLSearchParams({ team_id: guild.id, user_id: 'U1', text: `link ${code}` });
  const timestamp = service.clock.time / 1000;
  await service.anonymous.ok.post('/chatapp/command', command, {
    'x-slack-request-timestamp': timestamp,
    'x-slack-signature': `v0=${createHmac('sha256', SECRET).update(`v0:${timestamp}:${command}`).digest('hex')}`,
  });

  chat.answer = () => ({ status: 503, body: {} });
  await guild.newTask({ assigned_user_ids: [member.id] });
  for (let round = 0; round < 4; round++) await service.travel(HOUR);
  expect(chat.calls).toHaveLength(3);
  expect(await service.mailTo(email)).toMatchObject([{ subject: 'Owner assigned you to #1 Task' }]);
});

test('one user causes 200 mails an hour, to however many addresses', async () => {
  const [guild, other] = [await service.guild(), await service.guild()];
  const invite = ({ owner, path }) => owner.post(`${path}/invitations`, { email: newAddress() });
  const refused = (await race(201, () => invite(guild))).filter(({ status }) => status !== 200);
  expect(refused).toHaveLength(1);
  expect(refused[0]).toBeRefused('RATE_LIMITED');
  expect((await invite(other)).status).toBe(200);
  await service.travel(HOUR);
  expect((await invite(guild)).status).toBe(200);
});
