import { randomUUID } from 'node:crypto';
import {
  authorize,
  bearing,
  exchange,
  grant,
  refresh,
  sentBack,
  service,
} from '../integrations/oauth-support';
import { testIfOnPostgres } from '../support/programs';
import { behindLock, overtaken } from '../support/races';
import { race } from '../support/waiting';
import { tokenIn } from './browser';

const testOnPostgres = testIfOnPostgres('removals behind a lock');

let guild, member;
beforeEach(async () => {
  guild = await service.guild();
  member = await guild.member({ permissions: ['MANAGE_MEMBERS'] });
});

const makeKey = (by = member, terms = {}) =>
  by.post('/apikeys', { name: 'Bound', guild_id: guild.id, ...terms });
const boundKey = async () => member.with({ key: (await makeKey()).body.key });
const boundCredentials = () => service.sql('select kind from credentials where guild_id = $1', [guild.id]);
const remove = () => guild.owner.ok.delete(`${guild.path}/members/${member.id}`);
const readmit = () => service.operator.ok.put(`${guild.path}/members/${member.id}`, {});
const deleteGuild = () => guild.owner.ok.delete(guild.path, { confirm_name: guild.name });

describe.each([
  ['its user is removed', remove],
  ['the guild is deleted', deleteGuild],
])('a credential that is bound to a guild, and made while %s,', (_, end) => {
  test('is refused if that comes first', async () => {
    expect(await overtaken(service, `user ${member.id}`, makeKey, end)).toBeRefused(
      'UNKNOWN_REFERENCE',
      'guild_id',
    );
  });

  test('never survives, whoever makes it and however', async () => {
    const bound = await boundKey();
    const [tokens, { code }] = [await grant({}, bound), sentBack(await authorize({}, bound))];
    const makers = [
      () => makeKey(),
      () => makeKey(bound),
      () => makeKey(service.operator, { user_id: member.id }),
      () => authorize({}, bound),
      () => exchange(code, {}),
      () => refresh(tokens),
    ];
    const [, ...answers] = await Promise.all([end(), ...makers.map((make) => make())]);
    expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
    expect(await boundCredentials()).toEqual([]);
  });

  testOnPostgres.each([
    ['a key', () => makeKey()],
    ["an app's grant", (bound) => authorize({}, bound)],
  ])('does not survive as %s that was checked but not yet stored', async (_, make) => {
    const bound = await boundKey();
    // Storing a credential waits for this lock, and nothing before that does.
    const guildRow = ['select from guilds where id = $1 for update', guild.id];
    const [answer] = await behindLock(service, guildRow, [() => make(bound), end]);
    expect(answer.status).toBeLessThan(400);
    expect(await boundCredentials()).toEqual([]);
  });

  testOnPostgres('is refused if that is under way but not yet committed', async () => {
    const bound = await boundKey();
    const itsKeys = ['select from credentials where guild_id = $1 for update', guild.id];
    const [, byOperator, byBoundKey] = await behindLock(service, itsKeys, [
      end,
      () => makeKey(service.operator, { user_id: member.id }),
      () => authorize({}, bound),
    ]);
    expect(byOperator).toBeRefused('UNKNOWN_REFERENCE', 'guild_id');
    expect(byBoundKey).toBeRefused('UNAUTHENTICATED');
    expect(await boundCredentials()).toEqual([]);
  });
});

test('nothing that a member makes before or during their removal works once they are back', async () => {
  const tokens = await grant({}, await boundKey());
  const makeAll = () =>
    Promise.all([
      member.get(`${guild.path}/calendar-feed`),
      member.post(`${guild.path}/invitations`, {}),
      member.post(`${guild.path}/chatapp/link-code`),
      guild.owner.post(`${guild.path}/virtual-coworkers`, { name: randomUUID(), sponsor_seat_id: member.id }),
    ]);
  const before = await makeAll();
  expect(before.map(({ status }) => status < 300)).toEqual([true, true, true, true]);
  const [early, , late] = await race(3, (index) => (index === 1 ? remove() : makeAll()));
  await readmit();
  await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
    user_id: member.id,
    permission: 'MANAGE_MEMBERS',
  });

  expect([...early, ...late].filter(({ status }) => status >= 500)).toEqual([]);
  for (const [feed, invitation] of [before, early, late]) {
    if (feed.body.url) expect(await service.anonymous.get(feed.body.url)).toBeRefused('NOT_FOUND');
    if (invitation.body.url)
      expect(await service.anonymous.get(`/invitations/${tokenIn(invitation.body.url)}`)).toBeRefused(
        'NOT_FOUND',
      );
  }
  expect(await bearing(tokens).get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
  expect((await refresh(tokens)).body.error).toBe('invalid_grant');
  expect(await boundCredentials()).toEqual([]);
  const { virtual_coworkers } = await guild.owner.ok.get(`${guild.path}/virtual-coworkers`);
  expect(virtual_coworkers.filter(({ sponsor_seat_id }) => sponsor_seat_id)).toEqual([]);
});
