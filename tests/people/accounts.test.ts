import { scryptSync } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { browser, newAddress, PASSWORD, signIn, tokenIn, useLink } from './browser';

const service = useService();

// Every test comes from the same network address, so each starts in a minute of its own.
beforeEach(() => (service.clock.time += MINUTE));

async function account(fields = { password: PASSWORD }) {
  const email = newAddress();
  return Object.assign(await service.user({ email, ...fields }), { email });
}

const linkFor = async (user) => (await service.operator.ok.post(`/users/${user.id}/sign-in-link`)).url;
const sessionOf = async (user) => browser(service, await useLink(service, await linkFor(user)));
const lastMailTo = async (address) => (await service.mailTo(address)).at(-1);
const statuses = (answers) => answers.map(({ status }) => status).sort();

describe('signing in by password', () => {
  test('sets a cookie that scripts cannot read, whatever the letter case of the address', async () => {
    const user = await account();
    const answer = await signIn(service, ` ${user.email.toUpperCase()} `);
    expect(answer.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    expect(await browser(service, answer).ok.get('/me')).toMatchObject({ id: user.id, email: user.email });
  });

  test('keeps only a salted hash that takes 32 MiB to compute', async () => {
    const ids = (await race(2, () => account())).map(({ id }) => id);
    const stored = await service.sql('select hash from passwords where user_id = any($1)', [ids]);
    const [, N, r, p, salt, key] = stored[0].hash.split('$');
    const cost = { N: Number(N), r: Number(r), p: Number(p), maxmem: 2 ** 30 };

    expect(scryptSync(PASSWORD, salt, 32, cost).toString('base64url')).toBe(key);
    expect(128 * cost.N * cost.r).toBeGreaterThanOrEqual(32 * 2 ** 20);
    expect(stored[1].hash).not.toContain(key);
  });

  test('answers alike for a wrong password, an unknown address and a disabled account', async () => {
    const user = await account();
    const wrong = await signIn(service, user.email, 'not the password');
    await service.operator.ok.put(`/users/${user.id}`, { disabled: true });
    expect(wrong).toBeRefused('UNAUTHENTICATED');
    expect((await signIn(service, newAddress())).body).toEqual(wrong.body);
    expect((await signIn(service, user.email)).body).toEqual(wrong.body);
  });

  test('leaves no session if the password is changed while it is being checked', async () => {
    const user = await account();
    const { db } = service.services;
    const send = db.send.bind(db);
    const spy = jest.spyOn(db, 'send').mockImplementation(async (query, ...rest) => {
      const result = await send(query, ...rest);
      if (/from "passwords"/.test(query.text ?? query)) {
        spy.mockRestore();
        await service.operator.ok.put(`/users/${user.id}`, { password: 'another passphrase' });
      }
      return result;
    });
    expect(await signIn(service, user.email).finally(() => spy.mockRestore())).toBeRefused('UNAUTHENTICATED');
  });

  test('counts each aliased field as an attempt, and recovers', async () => {
    const user = await account();
    const attempt = (alias) => `${alias}: signIn(input: $input) { userId }`;
    const input = { email: user.email, password: PASSWORD };
    await browser(service).ok.graphql(`mutation ($input: SignInInput!) { ${attempt('a')} ${attempt('b')} }`, {
      input,
    });
    expect(
      await service.sql('select attempts from throttles where expires_at = $1', [
        new Date(service.clock.time + 5 * MINUTE),
      ]),
    ).toEqual([{ attempts: 2 }]);

    const answers = await race(9, () => signIn(service, user.email, 'a guess'));
    expect(statuses(answers)).toEqual([...Array(8).fill(401), 429]);
    expect(answers.find(({ status }) => status === 429).headers.get('retry-after')).toBe('300');
    service.clock.time += 5 * MINUTE;
    expect((await signIn(service, user.email)).status).toBe(200);
  });
});

describe('a session', () => {
  test.each([['https://elsewhere.example'], ['null'], [undefined]])(
    'cannot be begun, used to write or ended from the origin %s',
    async (origin) => {
      const user = await account({});
      const own = await sessionOf(user);
      const foreign = own.with({ headers: { cookie: own.headers.cookie, ...(origin && { origin }) } });
      const link = await linkFor(user);
      expect(await foreign.post('/session', { email: user.email, password: PASSWORD })).toBeRefused(
        'INSUFFICIENT_SCOPE',
      );
      expect(await foreign.post(`/sign-in-links/${tokenIn(link)}`)).toBeRefused('INSUFFICIENT_SCOPE');
      expect(await foreign.put('/me', { name: 'Changed' })).toBeRefused('UNAUTHENTICATED');
      expect(await foreign.delete('/session')).toBeRefused('INSUFFICIENT_SCOPE');
      expect(await own.ok.put('/me', { name: 'Changed' })).toMatchObject({ name: 'Changed' });
      expect((await useLink(service, link)).status).toBe(200);
    },
  );

  test('is no bearer token, and an API key is no cookie', async () => {
    const user = await account({});
    const [name, token] = (await sessionOf(user)).headers.cookie.split('=');
    expect(await user.with({ key: token }).get('/me')).toBeRefused('UNAUTHENTICATED');
    expect(await browser(service).get('/me', undefined, { cookie: `${name}=${user.key}` })).toBeRefused(
      'UNAUTHENTICATED',
    );
  });

  test('ends on signing out, even for a copy of the cookie', async () => {
    const session = await sessionOf(await account({}));
    expect((await session.delete('/session')).headers.get('set-cookie')).toMatch(/^guildhall_session=;/);
    expect(await session.get('/me')).toBeRefused('UNAUTHENTICATED');
  });

  test('opens a WebSocket from its own origin only, and signing out ends the stream', async () => {
    const guild = await service.guild();
    const session = await sessionOf(guild.owner);
    const foreign = session.with({ headers: { ...session.headers, origin: 'https://elsewhere.example' } });
    expect(await foreign.subscribe({ guildId: guild.id }).ended()).toBeRefused('UNAUTHENTICATED');
    const stream = await session.watch(guild);
    await guild.newTask();
    await stream.received(1);
    await session.ok.delete('/session');
    expect(await stream.ended()).toBeRefused('UNAUTHENTICATED');
  });

  test('ends after 30 days', async () => {
    const session = await sessionOf(await account({}));
    service.clock.time += 30 * DAY - 1;
    expect((await session.get('/me')).status).toBe(200);
    service.clock.time += 1;
    expect(await session.get('/me')).toBeRefused('UNAUTHENTICATED');
  });
});

describe('a sign-in link', () => {
  test('is mailed only to an account, with the same answer for any address', async () => {
    const user = await account({});
    const stranger = newAddress();
    for (const email of [user.email, stranger])
      expect(await service.anonymous.post('/sign-in-links', { email })).toMatchObject({
        status: 202,
        body: { status: 'accepted' },
      });
    expect(await service.mailTo(stranger)).toEqual([]);
    const { text } = await lastMailTo(user.email);
    expect((await useLink(service, text)).body.user_id).toBe(user.id);
    expect(JSON.stringify(service.logs)).not.toContain(tokenIn(text));
  });

  test('can be copied straight out of its file in the outbox', async () => {
    const user = await account({});
    await service.anonymous.ok.post('/sign-in-links', { email: user.email });
    await service.settle();
    const outbox = path.join(service.storage.env.DATA_DIR, 'outbox');
    const newest = (await readdir(outbox)).sort().at(-1);
    expect((await useLink(service, await readFile(path.join(outbox, newest), 'utf8'))).body.user_id).toBe(
      user.id,
    );
  });

  test('survives being looked at, and is spent by exactly one of racing requests', async () => {
    const link = await linkFor(await account({ name: 'Looked at' }));
    const look = () =>
      service.anonymous.ok.graphql('query ($token: String!) { signInLink(token: $token) { name } }', {
        token: tokenIn(link),
      });
    await service.anonymous.get(link);
    expect(await look()).toEqual({ signInLink: { name: 'Looked at' } });
    expect(statuses(await race(5, () => useLink(service, link)))).toEqual([200, 404, 404, 404, 404]);
    expect(await look()).toEqual({ signInLink: null });
  });

  test('ends after an hour, when the account is disabled, and when its address changes', async () => {
    const [late, disabled, moved] = await race(3, () => account({}));
    const links = await Promise.all([late, disabled, moved].map(linkFor));
    await service.operator.ok.put(`/users/${disabled.id}`, { disabled: true });
    await service.operator.ok.put(`/users/${moved.id}`, { email: newAddress() });
    expect(await useLink(service, links[1])).toBeRefused('NOT_FOUND');
    expect(await useLink(service, links[2])).toBeRefused('NOT_FOUND');
    service.clock.time += HOUR;
    expect(await useLink(service, links[0])).toBeRefused('NOT_FOUND');
  });

  test('is limited for each recipient and each client', async () => {
    const email = newAddress();
    const ask = (email) => service.anonymous.post('/sign-in-links', { email });
    expect(statuses(await race(11, () => ask(email)))).toEqual([...Array(10).fill(202), 429]);
    expect(statuses(await race(50, () => ask(newAddress())))).toEqual([...Array(49).fill(202), 429]);
  });

  test('lets a forgotten password be replaced once, within the hour', async () => {
    const user = await account();
    const late = await sessionOf(user);
    service.clock.time += HOUR;
    expect(await late.put('/me', { password: 'another passphrase' })).toBeRefused(
      'VALIDATION_FAILED',
      'current_password',
    );

    const session = await sessionOf(user);
    await session.ok.put('/me', { password: 'another passphrase' });
    expect(await session.put('/me', { password: 'a third passphrase' })).toBeRefused(
      'VALIDATION_FAILED',
      'current_password',
    );
    expect((await signIn(service, user.email, 'another passphrase')).status).toBe(200);
  });
});

describe("changing one's account", () => {
  test('a new name is a change in each guild where the member goes by it', async () => {
    const [guild, other] = [await service.guild(), await service.guild()];
    const user = await guild.member();
    await service.operator.ok.put(`${other.path}/members/${user.id}`, { name: 'Nick' });
    const renamesIn = async ({ id, owner }) => {
      const query = 'query ($id: ID!) { guild(id: $id) { changes { nodes { type entityId } } } }';
      const { nodes } = (await owner.ok.graphql(query, { id })).guild.changes;
      return nodes.filter(({ type, entityId }) => type === 'member.updated' && entityId === user.id);
    };

    await user.ok.put('/me', { name: 'Second' });
    await user.ok.put('/me', { name: 'Second' });
    await service.operator.ok.put(`/users/${user.id}`, { name: 'Third' });
    expect(await renamesIn(guild)).toHaveLength(2);
    expect(await renamesIn(other)).toEqual([]);
  });

  test('the first operator sets an address and a password after signing in by link', async () => {
    const session = await sessionOf(await service.operator.ok.get('/me'));
    const email = newAddress();
    expect(await session.ok.put('/me', { email })).toMatchObject({ pending_email: email });
    await session.ok.put('/me', { password: PASSWORD });
    await useLink(service, (await lastMailTo(email)).text);
    expect(await browser(service, await signIn(service, email)).ok.get('/me')).toMatchObject({
      email,
      is_operator: true,
    });
  });

  test('a new password needs the current one, signs other browsers out and keeps API keys', async () => {
    const user = await account();
    const [here, other] = [browser(service, await signIn(service, user.email)), await sessionOf(user)];
    const link = await linkFor(user);
    const password = 'pässwörd 密码 🔑';
    expect(await here.put('/me', { password, current_password: 'wrong' })).toBeRefused(
      'VALIDATION_FAILED',
      'current_password',
    );
    await here.ok.put('/me', { password, current_password: PASSWORD });

    expect(
      await Promise.all([here, user, other].map(async (client) => (await client.get('/me')).status)),
    ).toEqual([200, 200, 401]);
    expect(await useLink(service, link)).toBeRefused('NOT_FOUND');
    expect((await signIn(service, user.email, password.normalize('NFD'))).status).toBe(200);
    expect((await lastMailTo(user.email)).subject).toMatch(/password was changed/);
  });

  test('a change of password can be retried under an Idempotency-Key', async () => {
    const user = await account();
    const change = () =>
      user.ok.put(
        '/me',
        { password: 'another passphrase', current_password: PASSWORD },
        { 'idempotency-key': 'once' },
      );
    expect(await change()).toEqual(await change());
    expect(await service.mailTo(user.email)).toHaveLength(1);
  });

  test('a new address counts only once its link is used, and the old one is told', async () => {
    const user = await account();
    const email = newAddress();
    expect(await user.put('/me', { email })).toBeRefused('VALIDATION_FAILED', 'current_password');
    expect(await user.ok.put('/me', { email, current_password: PASSWORD })).toMatchObject({
      email: user.email,
      pending_email: email,
    });
    expect(await signIn(service, email)).toBeRefused('UNAUTHENTICATED');

    await useLink(service, (await lastMailTo(email)).text);
    const me = await user.ok.get('/me');
    expect([me.email, me.pending_email]).toEqual([email, undefined]);
    expect((await lastMailTo(user.email)).subject).toMatch(/address was changed/);
  });

  test("another account's address is refused only to whoever reads its mail", async () => {
    const [holder, user] = await race(2, () => account({}));
    expect(await user.ok.put('/me', { email: holder.email })).toMatchObject({ pending_email: holder.email });
    expect(await useLink(service, (await lastMailTo(holder.email)).text)).toBeRefused('NAME_TAKEN', 'email');
    expect((await user.ok.get('/me')).email).toBe(user.email);
  });

  test('what was read can be sent back, and an address can be cleared', async () => {
    const user = await account({});
    const me = await user.ok.get('/me');
    expect(await user.ok.put('/me', { ...me, is_operator: true })).toEqual(me);
    expect(await service.mailTo(user.email)).toEqual([]);
    expect(await user.ok.put('/me', { email: null })).not.toHaveProperty('email');
  });

  test.each([
    ['name', { name: ' ' }],
    ['email', { email: 'a@example.com\r\nBcc: b@example.com' }],
    ['password', { password: 'short' }],
  ])('a bad %s is refused', async (field, body) => {
    expect(await service.operator.put('/me', body)).toBeRefused('VALIDATION_FAILED', field);
  });

  test('a key with fewer scopes, or bound to a guild, changes no account and joins no guild', async () => {
    const { owner, id, path } = await service.guild();
    const { url } = await owner.ok.post(`${path}/invitations`, {});
    for (const terms of [{ scopes: ['read', 'write'] }, { guild_id: id }]) {
      const limited = owner.with(await owner.ok.post('/apikeys', { name: 'Limited', ...terms }));
      expect(await limited.put('/me', { name: 'Changed' })).toBeRefused('INSUFFICIENT_SCOPE');
      expect(await limited.post(`/invitations/${tokenIn(url)}/accept`)).toBeRefused('INSUFFICIENT_SCOPE');
    }
  });
});
