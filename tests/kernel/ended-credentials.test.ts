import { MINUTE } from '../../src/platform/clock';
import { app, authorize, bearing, developer, grant, service } from '../integrations/oauth-support';
import { browser, tokenIn, useLink } from '../people/browser';
import { testIfOnPostgres } from '../support/programs';
import { behindLock, overtaken } from '../support/races';

const testOnPostgres = testIfOnPostgres('credentials that end behind a lock');
const { operator } = service;

let guild, user;
beforeEach(async () => {
  guild = await service.guild();
  user = await guild.member({ name: 'Before' });
});

async function newKey(terms = {}) {
  const { id, key } = await user.ok.post('/apikeys', { name: 'Second', ...terms });
  return [user.with({ key }), () => user.ok.delete(`/apikeys/${id}`)];
}

async function newSession() {
  const { url } = await operator.ok.post(`/users/${user.id}/sign-in-link`);
  return browser(service, await useLink(service, url));
}

// Each gives a client of the user's, and what ends its credential.
const FIRST_PARTY = {
  'a key is revoked': newKey,
  'a key expires': async () => {
    const [client] = await newKey({ expires_at: new Date(service.clock.time + MINUTE).toISOString() });
    return [client, async () => (service.clock.time += MINUTE)];
  },
  'a session is signed out': async () => {
    const session = await newSession();
    return [session, () => session.ok.delete('/session')];
  },
  'a session is ended by a new password': async () => [
    await newSession(),
    () => user.ok.put('/me', { password: 'another passphrase' }),
  ],
  'the account is disabled': async () => [
    user,
    () => operator.ok.put(`/users/${user.id}`, { disabled: true }),
  ],
};

const OF_APPS = {
  'a token is revoked': async () => {
    const tokens = await grant({}, user);
    const { client_id, client_secret } = app;
    const body = { client_id, client_secret, token: tokens.refresh_token };
    return [bearing(tokens), () => service.anonymous.ok.post('/oauth/revoke', body)];
  },
  "a token's app is deleted": async () => [
    bearing(await grant({}, user)),
    () => developer.ok.delete(`/oauth/clients/${app.client_id}`),
  ],
};

describe("a guild's write", () => {
  const guildLock = () => ['select from guild_counters where guild_id = $1 for update', guild.id];
  const addTask = (client) => () => client.post(guild.tasks, { text: 'Late' });
  const tasks = async () => (await guild.owner.ok.get(guild.tasks)).tasks;
  const ENDINGS = Object.entries({ ...FIRST_PARTY, ...OF_APPS });

  test.each(ENDINGS)('is refused if %s while it waits for its turn', async (_, prepare) => {
    const [client, end] = await prepare();
    expect(await overtaken(service, `writes ${guild.id}`, addTask(client), end)).toBeRefused(
      'UNAUTHENTICATED',
    );
    expect(await tasks()).toEqual([]);
  });

  testOnPostgres.each(ENDINGS)("is refused if %s while it waits for the guild's lock", async (_, prepare) => {
    const [client, end] = await prepare();
    const [answer] = await behindLock(service, guildLock(), [addTask(client), end]);
    expect(answer).toBeRefused('UNAUTHENTICATED');
    expect(await tasks()).toEqual([]);
  });

  test('goes through if it is another key that is revoked', async () => {
    const [, revoke] = await newKey();
    await overtaken(service, `writes ${guild.id}`, addTask(user), revoke);
    expect(await tasks()).toHaveLength(1);
  });

  test('that accepts an invitation is judged again too', async () => {
    const other = await service.guild();
    const { url } = await other.owner.ok.post(`${other.path}/invitations`, {});
    const [client, revoke] = await newKey();
    const accept = () => client.post(`/invitations/${tokenIn(url)}/accept`);
    expect(await overtaken(service, `writes ${other.id}`, accept, revoke)).toBeRefused('UNAUTHENTICATED');
    expect(await user.get(other.tasks)).toBeRefused('NOT_A_MEMBER');
  });
});

describe("an account's write", () => {
  const makeKey = (client) => () => client.post('/apikeys', { name: 'Late' });
  const lateKeys = () => service.sql(`select from credentials where name = 'Late'`);
  const ENDINGS = Object.entries(FIRST_PARTY);

  test.each(ENDINGS)('is refused if %s while it waits for its turn', async (_, prepare) => {
    const [client, end] = await prepare();
    expect(await overtaken(service, `user ${user.id}`, makeKey(client), end)).toBeRefused('UNAUTHENTICATED');
    expect(await lateKeys()).toEqual([]);
  });

  testOnPostgres.each(ENDINGS.filter(([title]) => title !== 'a key expires'))(
    "is refused if %s just ahead of it at the account's lock",
    async (_, prepare) => {
      const [client, end] = await prepare();
      const accountLock = ['select from users where id = $1 for no key update', user.id];
      const [, answer] = await behindLock(service, accountLock, [end, makeKey(client)]);
      expect(answer).toBeRefused('UNAUTHENTICATED');
      expect(await lateKeys()).toEqual([]);
    },
  );

  test.each([
    ['a new password', (client) => client.put('/me', { password: 'a late passphrase' })],
    [
      'a new app',
      (client) => client.post('/oauth/clients', { name: 'Late', redirect_uris: app.redirect_uris }),
    ],
    ['a consent', (client) => authorize({}, client)],
  ])('is refused for %s as well', async (_, write) => {
    const [client, revoke] = await newKey();
    const answer = await overtaken(service, `user ${user.id}`, () => write(client), revoke);
    expect(answer).toBeRefused('UNAUTHENTICATED');
  });
});

describe('an operator who is demoted while their write waits', () => {
  const setOperator = (is_operator) => operator.ok.put(`/users/${user.id}`, { is_operator });
  beforeEach(() => setOperator(true));

  test.each([
    ['makes no user', () => user.post('/users', { name: 'Late', is_operator: true })],
    ['does not promote themselves again', () => user.put(`/users/${user.id}`, { is_operator: true })],
    ['makes no key for another', () => user.post('/apikeys', { name: 'Late', user_id: guild.owner.id })],
    ['makes no sign-in link', () => user.post(`/users/${guild.owner.id}/sign-in-link`)],
    ['makes no guild', () => user.post('/guilds', { name: 'Late' })],
  ])('%s', async (_, write) => {
    const answer = await overtaken(service, `user ${user.id}`, write, () => setOperator(false));
    expect(answer.body).toMatchObject({ code: 'MISSING_PERMISSION', permission: 'OPERATOR' });
  });

  test('adds no member', async () => {
    const join = () => user.put(`${guild.path}/members/${developer.id}`, {});
    const answer = await overtaken(service, `writes ${guild.id}`, join, () => setOperator(false));
    expect(answer.body).toMatchObject({ code: 'MISSING_PERMISSION', permission: 'OPERATOR' });
  });
});
