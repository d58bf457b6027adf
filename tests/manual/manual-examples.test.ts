import { once } from 'node:events';
import { createServer } from 'node:http';
import { useModel } from '../integrations/stand-ins';
import { describeWith } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { until } from '../support/waiting';
import { expectAnswer, isAnswer } from './answers';
import { blocksOf, example, means, PAGES } from './blocks';
import { CHECKS } from './checks';
import { NOT_RUN } from './not-run';
import { SCENES } from './scenes';
import { Shell } from './shell';

const SLACK_SIGNING_SECRET = 'the-signing-secret';
const SET_UP = example('docs/integrating.md', 'api() {');
const CALENDAR =
  'BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:1\r\nDTSTART:20270304T090000Z\r\nDTEND:20270304T100000Z\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n';

const model = useModel();
const newReceiver = useReceivers();
const service = useService(() => ({
  env: { ...model.env(), SLACK_SIGNING_SECRET, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' },
}));
const feed = createServer((_request, response) => response.end(CALENDAR));
beforeAll(() => once(feed.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void feed.close().closeAllConnections());

const here = (text) => text.replaceAll('127.0.0.1:4000', new URL(service.url).host);

/** A page's steps: each is a block with its `check`, or a command with the `answer` that is shown after it. */
function stepsOf(page) {
  const steps = [];
  let command;
  for (const block of blocksOf(page)) {
    const check = CHECKS.find((entry) => means(entry, block));
    const before = command;
    command = undefined;
    if (NOT_RUN.some((entry) => means(entry, block))) continue;
    if (check) steps.push({ ...block, check });
    else if (['sh', 'graphql'].includes(block.language)) steps.push((command = block));
    else if (before && isAnswer(block)) before.answer = block;
    else steps.push({ ...block, isUnknown: true });
  }
  return steps;
}

/** What a reader has after the first start: an operator's key, and a workspace that they own. */
async function newReader() {
  const guild = await service.guild({ name: 'My workspace' });
  await service.operator.ok.put(`/users/${guild.owner.id}`, { is_operator: true });
  const receiver = await newReceiver();
  const shell = new Shell(service, {
    KEY: guild.owner.key,
    WEBHOOK: receiver.url,
    FEED: `http://127.0.0.1:${feed.address().port}/basic.ics`,
    SLACK_SIGNING_SECRET,
  });
  return { service, guild, receiver, shell };
}

async function runGraphql(text, { guild }, variables) {
  if (!text.startsWith('subscription')) return { data: await guild.owner.ok.graphql(text, variables) };
  // Nothing tells when a subscription has begun, so tasks are added until one arrives.
  const stream = guild.owner.subscribe(variables, text);
  await until(async () => (await guild.newTask()) && (stream.changes.length > 0 || stream.end));
  return { data: { changes: (await stream.received(1))[0] } };
}

async function runStep({ language, text, check, answer }, reader, variables) {
  if (check) return check.run(here(text), reader);
  const shownStatus = answer?.language === 'json' && JSON.parse(answer.text).statusCode;
  const printed =
    language === 'sh'
      ? await reader.shell.run(here(text), shownStatus)
      : JSON.stringify(await runGraphql(text, reader, variables));
  expect(printed).not.toContain('"errors":');
  if (answer) expectAnswer(printed, { ...answer, text: here(answer.text) });
  return printed;
}

test('every code block is run, or is listed with the reason why not', () => {
  const unknown = PAGES.flatMap(stepsOf).filter(({ isUnknown }) => isUnknown);
  expect(unknown.map(({ page, line }) => `${page}:${line}`)).toEqual([]);
});

test('the lists name only what is in the manual', () => {
  const blocks = PAGES.flatMap(blocksOf);
  const entries = [...NOT_RUN, ...CHECKS, ...Object.keys(SCENES).map((page) => ({ page }))];
  expect(entries.filter((entry) => !blocks.some((block) => means(entry, block)))).toEqual([]);
});

describeWith('jq', 'the examples run as written', () => {
  test.each(PAGES.filter((page) => stepsOf(page).length > 0))('in %s', async (page) => {
    const { given, prints } = SCENES[page] ?? {};
    const reader = await newReader();
    try {
      await reader.shell.run(here(SET_UP));
      const variables = { guildId: reader.guild.id, ...(await given?.(reader)) };
      const printed = [];
      for (const step of stepsOf(page).filter(({ isUnknown }) => !isUnknown))
        printed.push(await runStep(step, reader, variables));
      if (prints) expect(printed.join('\n')).toMatch(prints);
    } finally {
      await reader.shell.close();
    }
  });
});
