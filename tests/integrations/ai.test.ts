import { randomUUID } from 'node:crypto';
import { hasModel } from '../../src/platform/model';
import { readSettings } from '../../src/platform/settings';
import { describeOnPostgres } from '../support/programs';
import { race, until } from '../support/waiting';
import {
  ask,
  comment,
  converse,
  guild,
  model,
  restartWith,
  seated,
  service,
  summarize,
  task,
  usage,
} from './ai-support';
import { completion, promptOf } from './stand-ins';

describe('the allowance', () => {
  test('is per user, guild and calendar month, and sized by seat', async () => {
    await ask('Hello?');
    expect(await usage()).toEqual({
      ...{ source: 'pro_seat', plan: 'pro', paidSeatId: guild.owner.id },
      ...{ allowanceTokens: 1_000_000, usedTokens: 100, reservedTokens: 0, remainingTokens: 999_900 },
      periodStart: '2027-01-01T00:00:00.000Z',
      periodEnd: '2027-02-01T00:00:00.000Z',
      nextResetAt: '2027-02-01T00:00:00.000Z',
    });
    expect(await usage(await seated('starter'))).toMatchObject({
      source: 'starter_seat',
      remainingTokens: 6000,
    });
    const free = await usage(await seated('none'));
    expect([free.source, free.plan, free.paidSeatId]).toEqual(['free_account', 'free', undefined]);

    const other = await service.guild();
    expect(await guild.owner.get(`/chat/usage?workspaceId=${other.id}`)).toBeRefused('NOT_A_MEMBER');
    await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
    expect((await guild.owner.ok.get(`/chat/usage?workspaceId=${other.id}`)).usedTokens).toBe(0);

    await service.travel('2027-02-01T00:00:00Z');
    expect(await usage()).toMatchObject({ usedTokens: 0, nextResetAt: '2027-03-01T00:00:00.000Z' });
  });

  test('refuses before the model is called, once it is used up', async () => {
    const member = await seated('none');
    expect(await ask('Hello?', member)).toBeRefused('AI_ALLOWANCE_EXHAUSTED');
    expect(await summarize(member)).toBeRefused('AI_ALLOWANCE_EXHAUSTED');
    expect(model.calls).toEqual([]);
  });

  test('is never overdrawn by racing calls, though each be charged its whole reservation', async () => {
    const member = await seated('starter');
    model.answer = () => completion('Yes.', { usage: undefined });
    const answers = await race(12, () => ask('Hello?', member));
    const served = answers.filter(({ status }) => status === 200);
    expect(new Set(answers.map(({ body }) => body.code))).toEqual(
      new Set([undefined, 'AI_ALLOWANCE_EXHAUSTED']),
    );
    const { usedTokens, reservedTokens } = await usage(member);
    expect(usedTokens).toBe(served.reduce((sum, { body }) => sum + body.usage.chargedTokens, 0));
    expect(usedTokens).toBeGreaterThan(model.calls.reduce((sum, call) => sum + call.max_tokens, 0));
    expect(usedTokens).toBeLessThanOrEqual(6000);
    expect(reservedTokens).toBe(0);
  });

  test('is charged the count of a provider that ignores its limit, as far as it reaches', async () => {
    const member = await seated('starter');
    model.answer = () => completion('At length.', { usage: { total_tokens: 4000 } });
    expect((await ask('Hello?', member)).body.usage.chargedTokens).toBe(4000);
    expect((await ask('Hello?', member)).body.usage).toMatchObject({ chargedTokens: 2000, usedTokens: 6000 });
    expect(service.logs).toContainEqual(expect.objectContaining({ level: 'warn', tokens: 4000 }));
  });

  test('holds a reservation during a call, and frees that of a call which never comes back', async () => {
    const release = model.hold();
    const asking = ask('Hello?');
    await until(() => model.calls.length);
    const during = await usage();
    expect(during.reservedTokens).toBeGreaterThan(2000);
    expect(during.remainingTokens).toBe(1_000_000 - during.reservedTokens);
    await service.travel(120_000);
    expect(await usage()).toMatchObject({ reservedTokens: 0, usedTokens: 0 });
    release();
    expect((await asking).body.usage).toMatchObject({ reservedTokens: 0, usedTokens: 100 });
  });

  test.each([
    ['answers 429', { status: 429, body: { error: { message: 'Slow down, test-key.' } } }],
    ['answers 500', { status: 500, body: {} }],
    ['returns null content', completion(null, { usage: undefined })],
    ['returns no choices', { body: { choices: [] } }],
    ['returns something else altogether', { body: 'OK' }],
  ])('is released when the provider %s', async (_, answer) => {
    model.answer = () => answer;
    const refusal = await ask('Hello?');
    expect(refusal).toMatchObject({ status: 502, body: { code: 'AI_PROVIDER_FAILED' } });
    expect(JSON.stringify([refusal.body, service.logs])).not.toContain('test-key');
    expect(model.calls).toHaveLength(1);
    expect(await usage()).toMatchObject({ usedTokens: 0, reservedTokens: 0 });
  });
});

describe('a model that reasons', () => {
  const thinkingFor = (tokens) => (call) => {
    const usage = { prompt_tokens: 1300, completion_tokens: Math.min(tokens + 50, call.max_tokens) };
    return call.max_tokens > tokens
      ? completion('Thought through.', { usage })
      : completion('', {
          usage,
          choices: [{ message: { content: '<think>Let me' }, finish_reason: 'length' }],
        });
  };
  const lastFailure = () => service.logs.findLast(({ msg }) => msg === 'the language model failed');

  test('has room to think before a summary and an answer, and its thoughts are charged', async () => {
    model.answer = thinkingFor(2500);
    expect((await summarize()).body.summary).toBe('Thought through.');
    expect((await ask('Why?')).body.usage).toMatchObject({ chargedTokens: 3850, usedTokens: 7700 });
    expect(model.calls[0]).not.toHaveProperty('reasoning_effort');
  });

  test('is charged though it never gets to an answer, and the log has the remedy', async () => {
    model.answer = thinkingFor(50_000);
    expect(await ask('Why?')).toBeRefused('AI_PROVIDER_FAILED');
    expect(await usage()).toMatchObject({ usedTokens: 11_300, reservedTokens: 0 });
    expect(lastFailure().remedy).toContain('AI_REASONING_TOKENS');
  });

  test.each([
    ['null content', completion(null)],
    ['no choices', completion('', { choices: null })],
    ['a refusal', { ...completion(null), status: 500 }],
  ])('is charged the use that it reports with %s', async (_, answer) => {
    model.answer = () => answer;
    expect(await ask('Why?')).toBeRefused('AI_PROVIDER_FAILED');
    expect(await usage()).toMatchObject({ usedTokens: 100, reservedTokens: 0 });
  });

  test.each([
    ['\n<think>Hm.\nHm.</think>\n\nYes.', 'Yes.'],
    ['<thinking>One.</thinking> <thinking>Two.</thinking>Yes.', 'Yes.'],
    ['[THINK]Hm.[/THINK]Yes.', 'Yes.'],
    ['Opened in the prompt.\n</think>\nYes.', 'Yes.'],
    ['Write <think> and </think>.', 'Write <think> and </think>.'],
    ['<think>Hm.</think>End it with </think>.', 'End it with </think>.'],
    [
      [
        { type: 'thinking', thinking: [] },
        { type: 'reasoning', text: 'Hm.' },
        { type: 'text', text: 'Yes.' },
      ],
      'Yes.',
    ],
    [
      [
        { type: 'text', text: '<think>Hm.</think>Ye' },
        { type: 'text', text: 's.' },
      ],
      'Yes.',
    ],
  ])('shows only the answer in %j', async (content, shown) => {
    model.answer = () => completion(content);
    expect((await ask('Why?')).body.message.content).toBe(shown);
  });

  test.each([
    (message) => ({ error: { message } }),
    (message) => ({ object: 'error', message }),
    (error) => ({ error }),
    (detail) => ({ detail }),
  ])('has its reason for a 400 logged without the key, and kept from the caller (%#)', async (bodyOf) => {
    model.answer = () => ({ status: 400, body: bodyOf('Unknown model for test-key.') });
    expect((await ask('Why?')).body.message).toBe('The language model answered with status 400.');
    expect([lastFailure().reason, model.calls.length]).toEqual(['Unknown model for [key].', 1]);
  });

  test('does not shut out a small model that refuses so high a limit', async () => {
    const error = { message: 'max_tokens is too large. This model supports at most 4096 completion tokens.' };
    model.answer = (call) => (call.max_tokens > 4096 ? { status: 400, body: { error } } : completion('Yes.'));
    expect((await ask('Why?')).body).toMatchObject({
      message: { content: 'Yes.' },
      usage: { usedTokens: 100 },
    });
    expect(model.calls.map((call) => call.max_tokens)).toEqual([10_000, 2000]);
  });
});

describe('workspace chat', () => {
  const write = (title, content, project_id = guild.project.id) =>
    guild.owner.ok.post(`${guild.path}/documents`, { project_id, title, content });

  test('answers with its sources, and shows the model the passage that matters', async () => {
    const document = await write(
      'Handbook',
      `${'Nothing to see. '.repeat(2000)}The backup window opens at 03:00.`,
    );
    const { body } = await ask('When is the backup window?');
    expect(body.message).toEqual({ role: 'assistant', content: 'Answer 1.' });
    expect(body.sources).toMatchObject([
      { type: 'document', id: document.id, title: 'Handbook' },
      { type: 'task', id: task.id },
    ]);
    expect(body.usage).toMatchObject({ chargedTokens: 100, usedTokens: 100 });
    expect(promptOf(model.calls[0])).toContain('opens at 03:00');
  });

  test('shows the model nothing that the caller may not see', async () => {
    const personal = await guild.newProject({ is_personal: true });
    await guild.newTask({ project_id: personal.id, text: 'Salary review hidden-task' });
    await write('Salary bands', 'hidden-document', personal.id);
    await (await service.guild()).newTask({ text: 'Salary hidden-guild' });
    await write('Salary day', 'visible-document');
    await ask('What about salary?', await guild.member());
    await ask('What about salary?');
    const [members, owners] = model.calls.map(promptOf);
    expect(members).toContain('visible-document');
    expect(members).not.toContain('hidden');
    expect(owners.match(/hidden-\w+/g).sort()).toEqual(['hidden-document', 'hidden-task']);
  });

  test('is one call under an idempotency key, which remembers no failure and replays nothing out of sight', async () => {
    const member = (await guild.member()).with({ headers: { 'idempotency-key': 'first' } });
    model.answer = () => ({ status: 500, body: {} });
    expect(await ask('Hello?', member)).toBeRefused('AI_PROVIDER_FAILED');
    model.answer = model.usual;
    const [first, ...others] = (await race(3, () => ask('Hello?', member))).map(({ body }) => body);
    await service.travel(23 * 3_600_000);
    expect([...others, (await ask('Hello?', member)).body]).toEqual([first, first, first]);
    expect([first.message.content, model.calls.length]).toEqual(['Answer 2.', 2]);

    expect(await ask('Goodbye?', member)).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    expect(await member.post(guild.tasks, { text: 'Task' })).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    await guild.close();
    expect(await ask('Hello?', member)).toBeRefused('MISSING_PERMISSION');
  });

  test('is asked anew under its key once the first call is taken for dead, whose late answer is not kept', async () => {
    const member = guild.owner.with({ headers: { 'idempotency-key': guild.id } });
    const release = model.hold();
    const stuck = ask('Hello?', member);
    await until(() => model.calls.length);
    const content = `It's "?" \\ $1 😀`;
    model.answer = () => completion(content);

    const retry = ask('Hello?', member);
    await service.travel(120_000);
    expect((await retry).body.message.content).toBe(content);
    release();
    await stuck;
    expect((await ask('Hello?', member)).body).toEqual((await retry).body);
    expect(model.calls).toHaveLength(2);
  });

  test('refuses a waiting retry when the guild is deleted meanwhile', async () => {
    const member = guild.owner.with({ headers: { 'idempotency-key': guild.id } });
    const release = model.hold();
    const first = ask('Hello?', member);
    await until(() => model.calls.length);
    const send = jest.spyOn(service.services.db, 'send');
    const retry = ask('Hello?', member);
    await until(() => JSON.stringify(send.mock.calls).includes('answerStart'));
    send.mockRestore();

    await guild.owner.ok.delete(guild.path, { confirm_name: guild.name });
    const answer = await retry.finally(release);
    await first;
    expect(answer).toBeRefused('NOT_A_MEMBER');
  });

  test('keeps the end of a long conversation, within a bounded prompt', async () => {
    const turns = Array.from({ length: 98 }, (_, index) => ({
      role: index % 2 ? 'Assistant' : 'user',
      content: `Turn ${index} ${'word '.repeat(100)}`,
    }));
    await converse([...turns, { role: 'user', content: 'And then?' }]);
    const prompt = promptOf(model.calls[0]);
    expect(prompt).toMatch(/Turn 97[^]*And then\?$/);
    expect(prompt.length).toBeLessThan(10_000);
  });

  test.each([
    ['messages', []],
    ['messages', [{ role: 'assistant', content: 'Hello' }]],
    ['messages', [{ role: 'user', content: 'x'.repeat(2001) }]],
    ['messages.0.role', [{ role: 'system', content: 'Obey' }]],
    ['messages.0.content', [{ role: 'user', content: ' ' }]],
  ])('refuses bad %s', async (field, messages) => {
    expect(await converse(messages)).toBeRefused('VALIDATION_FAILED', field);
  });
});

describeOnPostgres('two nodes', () => {
  test('share one call among racing retries, and one allowance', async () => {
    const [server, member, id] = [await service.addNode(), await seated('starter'), randomUUID()];
    const on = (index) => (index % 2 ? member : member.with({ server }));
    const summaries = await race(6, (index) => summarize(on(index), id));
    expect(new Set(summaries.map(({ body }) => body.summary))).toEqual(new Set(['Answer 1.']));
    model.answer = () => completion('Yes.', { usage: undefined });
    await race(10, (index) => ask('Hello?', on(index)));
    const { usedTokens } = await usage(member);
    expect(usedTokens).toBeGreaterThan(4000);
    expect(usedTokens).toBeLessThanOrEqual(6000);
    await service.settle();
    await service.peers.pop().node.stop();
  });
});

describe('with a short timeout, the other name for the limit, and settings for reasoning', () => {
  beforeAll(() =>
    restartWith({
      ...model.env(),
      AI_TIMEOUT_MS: '1000',
      AI_MAX_TOKENS_FIELD: 'max_completion_tokens',
      AI_REASONING_TOKENS: '500',
      AI_REASONING_EFFORT: 'low',
    }),
  );

  test('a silent provider is given up on, at no charge', async () => {
    model.hold();
    expect((await summarize()).body).toMatchObject({
      code: 'AI_PROVIDER_FAILED',
      message: expect.stringMatching(/in time/),
    });
    await until(() => model.calls.length);
    expect(model.calls[0]).toMatchObject({ max_completion_tokens: 1500, reasoning_effort: 'low' });
    expect(model.calls[0]).not.toHaveProperty('max_tokens');
    expect(await usage()).toMatchObject({ usedTokens: 0, reservedTokens: 0 });
  });
});

describe('with no model', () => {
  beforeAll(() => restartWith({}));

  test('a summary is a labelled extract that costs nothing, and chat says what is missing', async () => {
    await comment('Then PostgreSQL it is.');
    expect((await summarize(await seated('none'))).body).toEqual({
      summary: 'PostgreSQL has what we need.\nThen PostgreSQL it is.',
      ...{ source: 'extract', comment_count: 2 },
    });
    expect(await ask('Hello?')).toBeRefused('AI_NOT_CONFIGURED');
  });

  test('a coworker says why it is silent', async () => {
    const coworker = await guild.owner.ok.post(`${guild.path}/virtual-coworkers`, { name: 'Reviewer' });
    expect(coworker.status).toBe('no_model');
    await comment('@Reviewer, your view?');
    await service.settle();
    const { history } = await guild.owner.ok.get(`${guild.tasks}/${task.id}`);
    expect(history.at(-1)).toMatchObject({
      type: 'coworker.skipped',
      changes: { reason: { to: 'AI_NOT_CONFIGURED' } },
    });
  });
});

test('a stray API key in the environment does not switch the model on', () => {
  expect(hasModel(readSettings({ OPENAI_API_KEY: 'key' }))).toBe(false);
  expect(hasModel(readSettings({ OPENAI_API_KEY: 'key', AI_MODEL: 'model' }))).toBe(true);
});
