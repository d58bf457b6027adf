import { randomUUID } from 'node:crypto';
import { MINUTE } from '../../src/platform/clock';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { browser, newAddress, PASSWORD, signIn, tokenIn, useLink } from './browser';

const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });
const newReceiver = useReceivers();
const { operator, anonymous } = service;

const OTHER_PASSWORD = 'another passphrase';

let email, first, second;
beforeEach(async () => {
  // Every test comes from the same network address, so each starts in a minute of its own.
  service.clock.time += MINUTE;
  email = newAddress();
  [first, second] = await race(2, () => service.guild());
});

const lastMailTo = async (address) => (await service.mailTo(address)).at(-1);
const sharedLink = async ({ owner, path }, body = {}) =>
  (await owner.ok.post(`${path}/invitations`, body)).url;
const mailedLink = (guild, to = email) =>
  sharedLink(guild, { email: to }).then(async () => (await lastMailTo(to)).text);
const signUp = (link, fields = {}) =>
  browser(service).post(`/invitations/${tokenIn(link)}/sign-up`, {
    name: 'Ida',
    email,
    password: PASSWORD,
    ...fields,
  });
const askForLink = (address = email) => anonymous.ok.post('/sign-in-links', { email: address });
const statusOf = async (client) => (await client.get('/me')).status;

describe('an account whose address is unconfirmed', () => {
  let session, id;
  beforeEach(async () => {
    session = browser(service, await signUp(await sharedLink(first)));
    ({ id } = await session.ok.get('/me'));
  });

  /** Gives the account a key, a feed and webhooks. Returns a check that none of them works, nor its password. */
  async function settleIn() {
    const key = anonymous.with(await session.ok.post('/apikeys', { name: 'Key' }));
    const feed = await session.ok.get(`${first.path}/calendar-feed`);
    const receiver = await newReceiver();
    const project = await first.newProject({ is_personal: true, logging_webhook_url: receiver.url }, session);
    await receiver.received(1);
    const webhook = { url: receiver.url, project_id: project.id, event_types: ['task.*'] };
    await session.ok.post(`${first.path}/webhooks`, webhook);
    return async (newHolder) => {
      expect([await statusOf(session), await statusOf(key)]).toEqual([401, 401]);
      expect(await signIn(service, email)).toBeRefused('UNAUTHENTICATED');
      expect(await anonymous.get(feed.url)).toBeRefused('NOT_FOUND');
      await first.newTask({ project_id: project.id }, newHolder);
      await service.settle();
      expect(receiver.requests).toHaveLength(1);
    };
  }

  async function expectOneAccountInBothGuilds(client) {
    const me = await client.ok.get('/me');
    expect(me).toMatchObject({ id, email });
    expect(me.guilds.map((guild) => guild.id).sort()).toEqual([first.id, second.id].sort());
  }

  test('is the one that its holder gets by signing up again from a mailed invitation', async () => {
    await expectOneAccountInBothGuilds(browser(service, await signUp(await mailedLink(second))));
    expect(await statusOf(session)).toBe(200);
  });

  test('is confirmed when its holder accepts a mailed invitation', async () => {
    await session.ok.post(`/invitations/${tokenIn(await mailedLink(second))}/accept`);
    await expectOneAccountInBothGuilds(session);
  });

  test('goes to whoever is mailed an invitation there, and one who had another password keeps nothing', async () => {
    const expectShutOut = await settleIn();
    const owner = browser(
      service,
      await signUp(await mailedLink(second), { name: 'Real', password: OTHER_PASSWORD }),
    );
    await expectOneAccountInBothGuilds(owner);
    expect((await first.owner.ok.get(`${first.path}/members/${id}`)).name).toBe('Real');
    expect((await signIn(service, email, OTHER_PASSWORD)).body.user_id).toBe(id);
    await expectShutOut(owner);
  });

  test("is not given away by a shared link, or by one that was mailed to someone else's address", async () => {
    for (const link of [await sharedLink(second, { email }), await mailedLink(second, newAddress())])
      expect(await signUp(link, { password: OTHER_PASSWORD })).toBeRefused('NAME_TAKEN', 'email');
    expect(await statusOf(session)).toBe(200);
  });

  test('is recovered by a mailed link, which changes nothing until it is used and then ends all other access', async () => {
    const expectShutOut = await settleIn();
    await askForLink();
    const { text } = await lastMailTo(email);
    const look = 'query ($token: String!) { signInLink(token: $token) { isRecovery } }';
    expect(await anonymous.ok.graphql(look, { token: tokenIn(text) })).toEqual({
      signInLink: { isRecovery: true },
    });
    expect(await statusOf(session)).toBe(200);

    const recovered = browser(service, await useLink(service, text));
    expect(await recovered.ok.put('/me', { password: OTHER_PASSWORD })).toMatchObject({ id, email });
    expect((await signIn(service, email, OTHER_PASSWORD)).body.user_id).toBe(id);
    await expectShutOut(recovered);
  });

  test('keeps no key that is made during its recovery', async () => {
    await askForLink();
    const { text } = await lastMailTo(email);
    await race(9, (index) =>
      index === 4 ? useLink(service, text) : session.post('/apikeys', { name: 'Key' }),
    );
    expect(await service.sql('select kind from credentials where user_id = $1', [id])).toEqual([
      { kind: 'SESSION' },
    ]);
  });

  test("is kept from the address's owner once its holder has given another", async () => {
    await askForLink();
    const mails = await service.mailTo(email);
    await session.ok.put('/me', { email: newAddress(), current_password: PASSWORD });
    await service.travel(61 * MINUTE);
    await askForLink();
    expect(await service.mailTo(email)).toHaveLength(2);
    for (const { text } of mails) expect(await useLink(service, text)).toBeRefused('NOT_FOUND');

    const stranger = await signUp(await mailedLink(second), { password: OTHER_PASSWORD });
    expect((await browser(service, stranger).ok.get('/me')).guilds).toMatchObject([{ id: second.id }]);
    expect((await signIn(service, email)).body.user_id).toBe(id);
  });

  test('is not recovered while it is disabled', async () => {
    await operator.ok.put(`/users/${id}`, { disabled: true });
    await askForLink();
    expect(await service.mailTo(email)).toHaveLength(1);
    expect(await signUp(await mailedLink(second))).toBeRefused('NAME_TAKEN', 'email');
  });
});

test.each([
  ['its holder saves the old one again', (user) => user.ok.put('/me', { email })],
  ['an operator saves the old one again', (user) => operator.ok.put(`/users/${user.id}`, { email })],
  ['its holder saves another', (user) => user.ok.put('/me', { email: newAddress() })],
  ['its holder removes the address', (user) => user.ok.put('/me', { email: null })],
])('a mistyped address is cancelled when %s', async (_, correct) => {
  const [user, typo] = [await service.user({ email }), newAddress()];
  await user.ok.put('/me', { email: typo });
  await correct(user);
  expect((await user.ok.get('/me')).pending_email).not.toBe(typo);
  expect(await useLink(service, (await lastMailTo(typo)).text)).toBeRefused('NOT_FOUND');
});

describe("an operator's own account", () => {
  let user, path;
  beforeEach(async () => {
    user = await service.user({ email, password: PASSWORD, is_operator: true });
    path = `/users/${user.id}`;
  });

  test("is changed in a browser as anyone's is", async () => {
    const [session, next] = [browser(service, await signIn(service, email)), newAddress()];
    for (const body of [{ email: next }, { email: null }, { password: OTHER_PASSWORD }]) {
      expect(await session.put(path, body)).toBeRefused('VALIDATION_FAILED', Object.keys(body)[0]);
      expect(await session.put('/me', body)).toBeRefused('VALIDATION_FAILED', 'current_password');
    }
    expect((await session.ok.put(path, { name: 'Renamed', email })).name).toBe('Renamed');

    await session.ok.put('/me', { email: next, current_password: PASSWORD });
    await useLink(service, (await lastMailTo(next)).text);
    expect((await lastMailTo(email)).subject).toMatch(/address was changed/);
  });

  test('is changed at once with a key, and the old address is told', async () => {
    const next = newAddress();
    expect((await user.ok.put(path, { email: next, password: OTHER_PASSWORD })).email).toBe(next);
    expect(
      (await service.mailTo(email)).map(({ subject }) => /\w+(?= was changed)/.exec(subject)[0]).sort(),
    ).toEqual(['address', 'password']);
  });
});

describe('the spellings of one address', () => {
  let unicode, ascii, mailbox;
  beforeEach(() => {
    mailbox = randomUUID();
    [unicode, ascii] = [`${mailbox}@bücher.test`, `${mailbox}@xn--bcher-kva.test`];
  });

  test.each([
    ['ida@bücher.test', 'ida@xn--bcher-kva.test'],
    ['ida@XN--BCHER-KVA.test', 'IDA@BÜCHER.test'],
    ['ida@bu\u0308cher.test', 'ida@bücher.test'],
    ['ida@ｅｘａｍｐｌｅ。test', 'ida@example.test'],
    ['ida@example.test.', 'ida@example.test'],
    ['zoe\u0308@example.test', 'zoë@example.test'],
  ])('%s and %s are one account', async (...spellings) => {
    const [one, other] = spellings.map((spelling) => mailbox + spelling);
    const user = await service.user({ email: one, password: PASSWORD });
    expect(await operator.post('/users', { name: 'Twin', email: other })).toBeRefused('NAME_TAKEN', 'email');
    expect(await operator.put(`/users/${first.owner.id}`, { email: other })).toBeRefused(
      'NAME_TAKEN',
      'email',
    );
    expect(await signUp(await sharedLink(first), { email: other })).toBeRefused('NAME_TAKEN', 'email');
    expect((await signIn(service, other)).body.user_id).toBe(user.id);
    expect(await user.ok.put('/me', { email: other })).not.toHaveProperty('pending_email');
  });

  test('domains that only look alike are two accounts', async () => {
    for (const domain of ['bücher.test', 'bucher.test', 'faß.test', 'fass.test'])
      expect(
        (await operator.post('/users', { name: 'Ida', email: `${mailbox}@${domain}` })).status,
      ).toBeLessThan(300);
  });

  test('make one account when they race', async () => {
    const links = await Promise.all([first, second].map((guild) => sharedLink(guild)));
    const answers = await race(2, (index) => signUp(links[index], { email: [unicode, ascii][index] }));
    expect(answers.map(({ body }) => body.code).sort()).toEqual(['NAME_TAKEN', undefined]);
  });

  test("are proved by an invitation to either, and none can be confirmed as another account's", async () => {
    const session = browser(service, await signUp(await mailedLink(first, unicode), { email: ascii }));
    expect((await session.ok.get('/me')).email).toBe(ascii);
    await second.owner.ok.put('/me', { email: unicode });
    expect(await useLink(service, (await lastMailTo(unicode)).text)).toBeRefused('NAME_TAKEN', 'email');
  });

  test('share their sign-in links, and the limit on them', async () => {
    const user = await service.user({ email: unicode });
    const answers = await race(11, (index) =>
      anonymous.post('/sign-in-links', { email: index ? ascii : unicode }),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(10).fill(202), 429]);
    const mails = await service.mailTo(unicode);
    expect(mails).toHaveLength(10);
    expect((await useLink(service, mails[0].text)).body.user_id).toBe(user.id);
  });
});
