import { MINUTE } from '../../../src/platform/clock';
import { race } from '../../support/waiting';
import {
  aloud,
  aside,
  callback,
  comeFrom,
  deliver,
  env,
  form,
  guild,
  isLinked,
  link,
  newCode,
  send,
  service,
  signed,
  SLACKBOT,
  tasks,
  team,
  type,
} from './team';

describe('signatures', () => {
  test.each([
    ['missing', () => ({})],
    ['made with another secret', (body) => signed(body, { secret: 'other' })],
    ['of another body', (body) => signed(`${body} `)],
    ['too old', (body) => signed(body, { skewMs: -5 * MINUTE - 1000 })],
    ['too far ahead', (body) => signed(body, { skewMs: 5 * MINUTE + 1000 })],
  ])('one that is %s is refused by both hooks', async (_, sign) => {
    const [command, event] = [form('add No'), JSON.stringify({ type: 'url_verification', challenge: 'c' })];
    expect(await send(command, sign(command))).toBeRefused('UNAUTHENTICATED');
    expect(await service.anonymous.post('/chatapp/events', event, sign(event))).toBeRefused(
      'UNAUTHENTICATED',
    );
    expect(await tasks()).toEqual([]);
  });

  test('they are judged before the body is', async () => {
    const post = (headers) => service.anonymous.post('/chatapp/events', '{', headers);
    expect(await post({})).toBeRefused('UNAUTHENTICATED');
    expect(await post({ 'content-type': 'text/plain' })).toBeRefused('UNAUTHENTICATED');
    expect(await post(signed('{'))).toBeRefused('VALIDATION_FAILED', 'body');
  });

  test('GraphQL is no way round them', async () => {
    const mutation = 'mutation ($body: String!) { chatAppCommand(request: { body: $body }) { text } }';
    expect(await guild.owner.graphql(mutation, { body: `${form('add No')}` })).toBeRefused('UNAUTHENTICATED');
  });

  test("the platform's own checks are answered", async () => {
    expect(await deliver({ type: 'url_verification', challenge: 'c' })).toMatchObject({
      status: 201,
      body: { challenge: 'c' },
    });
    expect((await send(new URLSearchParams({ ssl_check: '1' }))).status).toBe(201);
    expect((await deliver(callback({ type: 'reaction_added' }))).status).toBe(201);
    expect(await deliver({ type: 'event_callback' })).toBeRefused('VALIDATION_FAILED', 'team_id');
  });
});

describe('Slack itself', () => {
  test('gets status 200 from both hooks', async () => {
    const [command, event] = [form('help'), JSON.stringify({ type: 'url_verification', challenge: 'c' })];
    expect((await send(command, { ...signed(command), ...SLACKBOT })).status).toBe(200);
    const answer = await service.anonymous.post('/chatapp/events', event, { ...signed(event), ...SLACKBOT });
    expect(answer).toMatchObject({ status: 200, body: { challenge: 'c' } });
  });

  test('has its unsigned ssl_check acknowledged, which runs no command', async () => {
    expect((await send(new URLSearchParams(`${form('add No')}&ssl_check=1`), SLACKBOT)).status).toBe(200);
    expect(await tasks()).toEqual([]);
  });
});

describe('linking', () => {
  test('a code links one chat user, however it is retyped, and the member is told by the stream', async () => {
    const member = await guild.member({ name: 'Member' });
    const [code, stream] = [await newCode(member), await member.watch(guild)];
    const replies = await race(3, (index) => type(`LINK \`${code.toLowerCase()}\``, `U${index}`));
    const winners = replies.flatMap(({ text }, index) =>
      text === 'You are linked as Member.' ? `U${index}` : [],
    );
    expect(winners).toHaveLength(1);
    expect(await member.ok.get(`${guild.path}/chatapp`)).toEqual({
      configured: true,
      team_id: team,
      linked_user_id: winners[0],
    });
    expect(await stream.received(1)).toMatchObject([{ type: 'chat_link.created' }]);
  });

  test("a code lasts ten minutes and opens only its own guild's team; a link lasts", async () => {
    const code = await newCode(guild.owner);
    comeFrom((await service.guild({ id: `${guild.id}B` })).id);
    expect(await type(`link ${code}`, 'U2')).toEqual(aside(/another workspace/));
    comeFrom(guild.id);
    await service.travel(10 * MINUTE);
    expect(await type(`link ${code}`, 'U2')).toEqual(aside(/expired/));
    expect([await isLinked('UOWNER'), await isLinked('U2')]).toEqual([true, false]);
  });

  test('wrong codes are limited', async () => {
    await race(10, () => type('link WRONG', 'U2'));
    expect(await link(guild.owner, 'U2')).toEqual(aside(/Too many/));
  });

  test("a link keeps to its maker's scopes and expiry", async () => {
    const expires_at = new Date(service.clock.time + 30 * MINUTE).toISOString();
    const { key } = await guild.owner.ok.post('/apikeys', { name: 'Key', scopes: ['write'], expires_at });
    await link(guild.owner.with({ key }), 'UOWNER');
    expect(await type('add Allowed')).toEqual(aloud('Added #1 Allowed'));
    expect(await type('list')).toEqual(aside(/scope "read"/));
    await service.travel(30 * MINUTE);
    expect(await isLinked('UOWNER')).toBe(false);
  });

  test.each([
    ['the command unlink', () => type('unlink', 'U2')],
    ['the API', (member) => member.ok.delete(`${guild.path}/chatapp/link`)],
    ['linking another chat user', (member) => link(member, 'U3')],
    ['leaving the guild', (member) => member.ok.delete(`${guild.path}/members/${member.id}`)],
    [
      'deactivation in the chat',
      () => deliver(callback({ type: 'user_change', user: { id: 'U2', deleted: true } })),
    ],
  ])('%s ends that link and no other', async (_, act) => {
    const member = await guild.member();
    await link(member, 'U2');
    await deliver(callback({ type: 'user_change', user: { id: 'U2', deleted: false } }));
    expect(await isLinked('U2')).toBe(true);
    await act(member);
    expect([await isLinked('U2'), await isLinked('UOWNER')]).toEqual([false, true]);
  });

  test('uninstalling ends every link, and its retry does not end a later one', async () => {
    const event = callback({ type: 'app_uninstalled' });
    await deliver(event);
    expect(await isLinked('UOWNER')).toBe(false);
    await link(guild.owner, 'UOWNER');
    await deliver(event);
    expect(await isLinked('UOWNER')).toBe(true);
  });

  test('an operator gives a guild another team, which no second guild can have', async () => {
    const team_id = `${team}NEW`;
    expect(await service.operator.ok.put(`${guild.path}/chatapp`, { team_id })).toEqual({ team_id });
    expect(await type('list')).toEqual(aside(/No workspace/));
    comeFrom(team_id);
    expect(await isLinked('UOWNER')).toBe(false);
    await link(guild.owner, 'UOWNER');
    expect(await type('add Here')).toEqual(aloud('Added #1 Here'));

    const others = await race(3, () => service.guild());
    const name = (other, team_id) => service.operator.put(`${other.path}/chatapp`, { team_id });
    expect(await name(others[0], team_id)).toBeRefused('NAME_TAKEN', 'team_id');
    const answers = await race(3, (index) => name(others[index], `${team}2`));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400]);
  });
});

test('CHATAPP_STATUS sets the status, and without a signing secret everything is refused', async () => {
  await service.settle();
  await service.restart({ env: { ...env(), CHATAPP_STATUS: '200' } });
  expect((await send(form('help'))).status).toBe(200);
  expect((await deliver({ type: 'url_verification', challenge: 'c' })).status).toBe(200);
  await service.settle();
  await service.restart({ env: { ...env(), CHATAPP_STATUS: '201' } });
  expect((await send(new URLSearchParams({ ssl_check: '1' }), SLACKBOT)).status).toBe(201);
  await service.restart({ env: {} });
  const body = form('help');
  expect(await send(body, signed(body, { secret: '' }))).toBeRefused('UNAUTHENTICATED');
});
