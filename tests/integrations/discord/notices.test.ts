import { newAddress } from '../../people/browser';
import { refusal } from './api';
import { useStage } from './stage';
import { tooMany } from './stand-in';

const { discord, service, stage } = useStage();
const MINUTE = 60_000;

let guild, ada, user, email;
beforeEach(async () => {
  ({ guild } = stage);
  await stage.connect([stage.server]);
  ada = stage.server.join('ada');
  user = await stage.enter(ada);
  await service.operator.ok.put(`/users/${user.id}`, { email: (email = newAddress()) });
});

async function assign(text = 'Paint') {
  const task = await guild.newTask({ text, assigned_user_ids: [user.id] });
  await service.travel(0);
  return task;
}
const mails = async () => (await service.mailTo(email)).filter(({ subject }) => /assigned/.test(subject));
const isMessage = ({ path }) => path.endsWith('/messages');

test('a notice goes as a direct message instead of mail, and its text stays text', async () => {
  const task = await assign('**Paint** @everyone');
  expect(discord.messages).toMatchObject([{ userId: ada.user.id }]);
  const [{ content }] = discord.messages;
  expect(content).toContain('#1 \\*\\*Paint\\*\\* \\@everyone');
  expect(content).toMatch(new RegExp(`<${service.url}/\\S+${task.id}>$`));
  expect(await mails()).toEqual([]);
});

test('it reaches someone whose account has no address', async () => {
  const bob = stage.server.join('bob');
  user = await stage.enter(bob);
  await assign();
  expect(discord.messages).toMatchObject([{ userId: bob.user.id }]);
});

test('a direct message that is refused is mailed, and not tried again', async () => {
  discord.closedDms.add(ada.user.id);
  await assign();
  await service.travel(60 * MINUTE);
  expect(discord.calls.filter(isMessage).map(({ status }) => status)).toEqual([403]);
  expect(await mails()).toHaveLength(1);
});

test.each([
  ['a long rate limit', tooMany(50)],
  ['opening them too fast', refusal(400, 40003, 'You are opening direct messages too fast')],
])('after %s it is sent later', async (_, answer) => {
  discord.intercept = (call, usual) => (call.method === 'POST' ? answer : usual());
  await assign();
  expect(discord.messages).toEqual([]);
  discord.reset();
  await service.travel(MINUTE);
  expect(discord.messages).toHaveLength(1);
  expect(await mails()).toEqual([]);
});

test('a long notice is split, and arrives once though its answers are lost', async () => {
  const task = await assign();
  discord.reset();
  discord.intercept = (call, usual) => (isMessage(call) ? usual() && { status: 502 } : usual());
  await guild.owner.ok.post(`${guild.tasks}/${task.id}/comments`, {
    text: `${'*'.repeat(900)}\n${'_'.repeat(900)}`,
  });
  await service.travel(0);
  discord.intercept = (_, usual) => usual();
  await service.travel(MINUTE);
  expect(discord.messages).toHaveLength(2);
  const whole = discord.messages.map(({ content }) => content).join('\n');
  expect(whole).toContain(`> ${'\\*'.repeat(900)}\n> ${'\\_'.repeat(900)}`);
});

test('it is mailed once Discord has been away for three attempts', async () => {
  discord.intercept = () => ({ status: 503 });
  await assign();
  for (let retry = 0; retry < 3; retry++) await service.travel(MINUTE);
  expect(await mails()).toHaveLength(1);
});

test.each([
  [
    'chat is turned off for its kind',
    () => user.ok.put(`${guild.path}/notifications/settings`, { chat: [] }),
  ],
  ['the server is disconnected', () => guild.owner.ok.delete(`${guild.path}/discord`)],
])('it is mailed if %s', async (_, change) => {
  await change();
  await assign();
  expect(discord.messages).toEqual([]);
  expect(await mails()).toHaveLength(1);
});
