import { createHmac, randomUUID } from 'node:crypto';
import { useService } from '../../support/service';
import { useChatApi } from '../stand-ins';

const SECRET = 'the-signing-secret';
export const SLACKBOT = { 'user-agent': 'Slackbot 1.0 (+https://api.slack.com/robots)' };
export const chat = useChatApi();
export const env = () => ({
  SLACK_SIGNING_SECRET: SECRET,
  SLACK_BOT_TOKEN: 'xoxb-test',
  SLACK_API_URL: chat.url,
});
export const service = useService(() => ({ env: env() }));

export let guild, team;
let teams = 0;
beforeEach(async () => {
  team = `T${++teams}`;
  guild = await service.guild({ id: team });
  await link(guild.owner, 'UOWNER');
});
afterEach(() => service.settle());

/** Makes the next requests come from another team. */
export const comeFrom = (id) => void (team = id);

export function signed(body, { secret = SECRET, skewMs = 0 } = {}) {
  const timestamp = String((service.clock.time + skewMs) / 1000);
  const signature = createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex');
  return { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': `v0=${signature}` };
}

export const form = (text, user_id = 'UOWNER') =>
  new URLSearchParams({ team_id: team, user_id, text, trigger_id: randomUUID() });
export const send = (body, headers = signed(body)) =>
  service.anonymous.post('/chatapp/command', body, headers);
export const type = async (text, user = 'UOWNER') => (await send(form(text, user))).body;
export const aside = (pattern) => ({ response_type: 'ephemeral', text: expect.stringMatching(pattern) });
export const aloud = (text) => ({ response_type: 'in_channel', text });
export const newCode = async (user) => (await user.ok.post(`${guild.path}/chatapp/link-code`)).code;
export const link = async (user, chatUser) => type(`link ${await newCode(user)}`, chatUser);
export const isLinked = async (chatUser) => !/Link your account/.test((await type('mine', chatUser)).text);
export const tasks = async () => (await guild.owner.ok.get(guild.tasks)).tasks;

export const deliver = (payload) =>
  service.anonymous.post('/chatapp/events', payload, signed(JSON.stringify(payload)));
export const callback = (event) => ({ type: 'event_callback', team_id: team, event_id: randomUUID(), event });
export const mention = (text, fields = {}) =>
  callback({ type: 'app_mention', user: 'UOWNER', channel: 'C1', text: `<@UBOT> ${text}`, ...fields });
