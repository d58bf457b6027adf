import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { useModel } from './stand-ins';

const SLACK_SIGNING_SECRET = 'the-signing-secret';
const model = useModel();
// Real time, since a shell signs its requests by it.
const service = useService(() => ({ env: { ...model.env(), SLACK_SIGNING_SECRET }, clock: Date }));

const pageOf = (name) => readFileSync(`docs/${name}.md`, 'utf8');
const shellIn = (text) => Array.from(text.matchAll(/```sh\n([^]*?)```/g), ([, lines]) => lines).join('');

/** Runs a page's examples after the lines that it cites, and returns what they print. */
async function run(name, { key }) {
  const [setUp] = shellIn(pageOf('rest-api')).split('\nTASKS=');
  const script = `${setUp}\n${shellIn(pageOf(name))}`.replaceAll('http://127.0.0.1:4000', service.url);
  const env = { PATH: process.env.PATH, KEY: key, SLACK_SIGNING_SECRET };
  const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], { env });
  expect(stdout).not.toContain('statusCode');
  return stdout;
}

describeWith('jq', 'the examples run as written', () => {
  test('in oauth.md', async () => {
    const { owner } = await service.guild();
    expect(await run('oauth', owner)).toMatch(new RegExp(`${owner.id}.*"access_token":"ghat_`));
  });

  test('in ai.md', async () => {
    const printed = await run('ai', (await service.guild()).owner);
    expect(printed).toMatch(/"summary":"Answer 1\.".*"content":"Answer 2\.".*Answer 3\..*"usedTokens":300/s);
  });

  test('in integrating.md', async () => {
    const printed = await run('integrating', (await service.guild()).owner);
    expect(printed).toMatch(/"external_id":"DESK-7".*"deleted":\[\].*"type":"task.created"/s);
  });

  test('in notifications.md', async () => {
    const printed = await run('notifications', (await service.guild()).owner);
    expect(printed).toMatch(/"unread_count":0.*"mail":\["assigned","mentioned"\]/s);
  });

  test('in calendar.md', async () => {
    const printed = await run('calendar', (await service.guild()).owner);
    expect(printed).toMatch(/"title":"Planning".*"calendarKey":"feed_.*"calendarKey":"feed_/s);
  });

  test('in booking.md', async () => {
    const printed = await run('booking', (await service.guild()).owner);
    expect(printed).toMatch(/"status":"pending".*"status":"confirmed".*"status":"cancelled"/s);
  });

  test('in chat-app.md', async () => {
    const guild = await service.guild();
    await service.operator.ok.put(`${guild.path}/members/${(await service.operator.ok.get('/me')).id}`, {});
    expect(await run('chat-app', service.operator)).toMatch(/"text":"Added #\d+ Order more coffee"/);
  });
});
