import { MINUTE } from '../../src/platform/clock';
import { browser, newAddress, PASSWORD, signIn, tokenIn, useLink } from './browser';
import { identitiesOf, LINK, refused, UNLINK, useSingleSignOn } from './single-sign-on';
import { Visitor } from './visitor';

const { oidc, service, current, callbackFor, arrive, invite, byInvitation, join, signedInMember } =
  useSingleSignOn();

const countUsers = async () => (await service.sql('select id from users')).length;
const linkAddressOf = async (visitor) => (await visitor.api.ok.graphql(LINK, { password: PASSWORD })).url;

describe('a stranger', () => {
  test('gets no account without an invitation', async () => {
    const before = await countUsers();
    expect(await arrive(oidc.account())).toMatchObject(refused(403, 'invitation'));
    expect(await countUsers()).toBe(before);
  });

  test('joins by invitation, and is known by their subject from then on, whatever their address becomes', async () => {
    const account = oidc.account({ name: ' Ida\u0000 <b>L</b> ', email: ` ${newAddress().toUpperCase()}` });
    const link = await invite();
    const { url, me, visitor } = await arrive(account, byInvitation(link));
    expect(url).toBe(`${service.url}/g/${current.guild.id}`);
    expect(me).toMatchObject({ name: 'Ida <b>L</b>', email: account.email.trim().toLowerCase() });
    expect((await visitor.api.get(current.guild.tasks)).status).toBe(200);
    expect(await arrive(oidc.account(), byInvitation(link))).toMatchObject(refused(404, 'used up'));

    account.email = newAddress();
    const again = await arrive(account, '/consumer/v1/auth/oidc?next=/account/keys');
    expect(again).toMatchObject({ url: `${service.url}/account/keys`, me });
    expect(await identitiesOf(again.visitor.api)).toMatchObject([{ provider: 'OIDC', label: account.email }]);
  });

  test('who comes back in two tabs at once gets one account, and uses one place of the invitation', async () => {
    const [account, link, before] = [oidc.account(), await invite({ max_uses: 2 }), await countUsers()];
    const visitor = new Visitor(service);
    const first = await callbackFor(visitor, account, byInvitation(link));
    const second = await callbackFor(visitor, account, byInvitation(link));
    const pages = await Promise.all([visitor.open(first), visitor.open(second)]);
    expect(pages.map(({ status }) => status)).toEqual([200, 200]);
    expect(await countUsers()).toBe(before + 1);
    expect((await arrive(oidc.account(), byInvitation(link))).me).toBeDefined();
  });

  test.each([
    ['unverified', false],
    ['verified', true],
  ])(
    'does not open an account by having its address, %s, and gets no second one',
    async (_, email_verified) => {
      const { email } = await signedInMember();
      const unconfirmed = newAddress();
      const signUp = { name: 'Bob', email: unconfirmed, password: PASSWORD };
      await browser(service).ok.post(`/invitations/${tokenIn(await invite())}/sign-up`, signUp);
      const before = await countUsers();
      for (const address of [email, unconfirmed]) {
        const account = oidc.account({ email: address, email_verified });
        expect(await arrive(account)).toMatchObject(refused(403, 'No account here is linked'));
        expect(await join(account)).toMatchObject(refused(400, 'link this one on your profile'));
      }
      expect(await countUsers()).toBe(before);
    },
  );

  test('has an unverified address only once its link is used, unless the invitation was mailed there', async () => {
    const account = oidc.account({ email_verified: false });
    const { me, visitor } = await join(account);
    expect(me.email).toBeUndefined();
    await useLink(service, (await service.mailTo(account.email))[0].text);
    expect(await visitor.api.ok.get('/me')).toMatchObject({ id: me.id, email: account.email });

    const invited = oidc.account({ email_verified: false });
    await invite({ email: invited.email });
    const [mail] = await service.mailTo(invited.email);
    expect((await arrive(invited, byInvitation(mail.text))).me.email).toBe(invited.email);
  });
});

describe('a callback', () => {
  test('works once, even with its cookie kept', async () => {
    const account = oidc.account();
    await join(account);
    const [visitor, copy] = [new Visitor(service), new Visitor(service)];
    const callback = await callbackFor(visitor, account);
    copy.cookies = new Map(visitor.cookies);
    expect((await visitor.open(callback)).status).toBe(200);
    expect(await visitor.open(callback)).toMatchObject({
      status: 401,
      text: expect.stringContaining('finished already'),
    });
    expect((await copy.open(callback)).text).toContain('has been used already');
    expect(await copy.api.get('/me')).toBeRefused('UNAUTHENTICATED');
  });

  test("fails in another browser, with another trip's code, and after 15 minutes", async () => {
    const account = oidc.account();
    await join(account);
    const [visitor, other] = [new Visitor(service), new Visitor(service)];
    const callback = new URL(await callbackFor(visitor, account));
    const own = new URL(await callbackFor(other, account));
    expect((await other.open(callback)).text).toContain('another browser');
    own.searchParams.set('code', callback.searchParams.get('code'));
    expect((await other.open(own)).status).toBe(401);

    const late = await callbackFor(visitor, account);
    service.clock.time += 15 * MINUTE;
    expect((await visitor.open(late)).status).toBe(401);
    for (const { api } of [visitor, other]) expect(await api.get('/me')).toBeRefused('UNAUTHENTICATED');
    expect(JSON.stringify(service.logs)).not.toContain(callback.searchParams.get('code'));
  });

  test("leads only to the service's own pages", async () => {
    const account = oidc.account();
    await join(account);
    for (const next of [`${oidc.url}/jwks`, `${service.url}.invalid/`, 'javascript:alert(1)']) {
      const visitor = new Visitor(service);
      const callback = await callbackFor(
        visitor,
        account,
        `/consumer/v1/auth/oidc?${new URLSearchParams({ next })}`,
      );
      const { headers } = await visitor.api.get(callback);
      expect(headers.get('location')).toBe(`${service.url}/`);
    }
    expect(
      (await new Visitor(service).open(`/consumer/v1/auth/oidc?next=/${'a'.repeat(3000)}`)).text,
    ).toContain('next is too long');
  });

  test('says, as text, why the provider refused, and that an account is disabled', async () => {
    expect(await arrive(undefined)).toMatchObject(refused(401, 'access_denied: No &#60;b&#62;entry'));
    const account = oidc.account();
    const { me } = await join(account);
    await service.operator.ok.put(`/users/${me.id}`, { disabled: true });
    expect(await arrive(account)).toMatchObject(refused(401, 'is disabled'));
  });
});

describe('linking', () => {
  test('needs the password, tells the address, and lets the identity sign in until it is unlinked', async () => {
    const [{ user, email, visitor }, account] = [await signedInMember(), oidc.account()];
    expect(await visitor.api.graphql(LINK)).toBeRefused('VALIDATION_FAILED');
    expect(await visitor.api.graphql(LINK, { password: 'wrong' })).toBeRefused('VALIDATION_FAILED');
    expect(await user.graphql(LINK, { password: PASSWORD })).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await service.anonymous.graphql(LINK)).toBeRefused('UNAUTHENTICATED');

    const linked = await arrive(account, await linkAddressOf(visitor), visitor);
    expect(linked).toMatchObject({ url: `${service.url}/account/profile`, me: { id: user.id, email } });
    expect((await service.mailTo(email)).map(({ subject }) => subject)).toEqual([
      expect.stringContaining('way to sign in'),
    ]);
    expect((await arrive(account)).me.id).toBe(user.id);

    const [{ id }] = await identitiesOf(user);
    expect(await current.guild.owner.graphql(UNLINK, { id })).toBeRefused('NOT_FOUND');
    await user.ok.graphql(UNLINK, { id });
    expect((await arrive(account)).me).toBeUndefined();
  });

  test('counts only for the session that asked, from its start to its end', async () => {
    const [ida, bob, account] = [await signedInMember(), await signedInMember(), oidc.account()];
    const address = await linkAddressOf(ida.visitor);
    for (const visitor of [bob.visitor, new Visitor(service)])
      expect((await visitor.open(address)).status).toBe(401);
    const callback = await callbackFor(ida.visitor, account, address);
    ida.visitor.keep(await signIn(service, bob.email));
    expect((await ida.visitor.open(callback)).text).toContain('under another sign-in');
    expect([await identitiesOf(ida.user), await identitiesOf(bob.user)]).toEqual([[], []]);
  });

  test('gives an identity to one of two accounts that race for it, and an account one at each provider', async () => {
    const [members, account] = [[await signedInMember(), await signedInMember()], oidc.account()];
    const callbacks = [];
    for (const { visitor } of members)
      callbacks.push(await callbackFor(visitor, account, await linkAddressOf(visitor)));
    const pages = await Promise.all(members.map(({ visitor }, index) => visitor.open(callbacks[index])));
    expect(pages.map(({ status }) => status).sort()).toEqual([200, 400]);
    const { visitor } = members[pages.findIndex(({ status }) => status === 200)];
    expect((await arrive(oidc.account(), await linkAddressOf(visitor), visitor)).text).toContain(
      'Unlink that first',
    );
  });

  test('never removes the last way in', async () => {
    const { visitor } = await join(oidc.account());
    const [{ id }] = await identitiesOf(visitor.api);
    // An address is no way in on a server that sends no mail.
    expect(await visitor.api.graphql(UNLINK, { id })).toBeRefused('INVALID_TRANSITION');
    await visitor.api.ok.put('/me', { password: PASSWORD });
    await visitor.api.ok.graphql(UNLINK, { id });
    expect(await identitiesOf(visitor.api)).toEqual([]);
  });

  test('does not outlast the recovery of an account that was opened with the address of another', async () => {
    const [email, account] = [newAddress(), oidc.account()];
    const signUp = { name: 'Squatter', email, password: PASSWORD };
    const answer = await browser(service).post(`/invitations/${tokenIn(await invite())}/sign-up`, signUp);
    const visitor = new Visitor(service).keep(answer);
    await arrive(account, await linkAddressOf(visitor), visitor);
    expect((await arrive(account)).me).toBeDefined();
    await service.anonymous.ok.post('/sign-in-links', { email });
    await useLink(service, (await service.mailTo(email)).at(-1).text);
    expect((await arrive(account)).me).toBeUndefined();
  });
});

describe('groups', () => {
  const newRole = async (name, follows_group = true) =>
    (await current.guild.owner.ok.post(`${current.guild.path}/roles`, { name, follows_group })).id;

  test('give and take the marked roles of their names, and a missing claim takes none', async () => {
    const [design, ops] = [await newRole('Design Team'), await newRole('Ops')];
    const [byHand] = [await newRole('By hand', false), await newRole('Admins', false)];
    const account = oidc.account({ groups: ['/design team', 'Admins'] });
    const member = `${current.guild.path}/members/${(await join(account)).me.id}`;
    const rolesWith = async (groups) => {
      await arrive(Object.assign(account, { groups }));
      return (await current.guild.owner.ok.get(member)).role_ids;
    };
    expect((await current.guild.owner.ok.get(member)).role_ids).toEqual([design]);
    await current.guild.owner.ok.put(member, { role_ids: [byHand, design] });
    expect(await rolesWith(undefined)).toEqual([byHand, design]);
    expect(await rolesWith('Ops')).toEqual([byHand, ops]);
    expect(await rolesWith([])).toEqual([byHand]);
  });

  test('take their roles along when the identity is unlinked', async () => {
    const [design, byHand] = [await newRole('Design'), await newRole('By hand', false)];
    const { me, visitor } = await join(oidc.account({ groups: ['Design'] }));
    const member = `${current.guild.path}/members/${me.id}`;
    await current.guild.owner.ok.put(member, { role_ids: [byHand, design] });
    await visitor.api.ok.put('/me', { password: PASSWORD });
    await visitor.api.ok.graphql(UNLINK, { id: (await identitiesOf(visitor.api))[0].id });
    await service.settle();
    expect((await current.guild.owner.ok.get(member)).role_ids).toEqual([byHand]);
  });

  test('are no way for a manager to a role that holds more than they do', async () => {
    const manager = await current.guild.member({ permissions: ['MANAGE_MEMBERS'] });
    const [marked, plain] = [await newRole('Leads'), await newRole('Staff', false)];
    for (const role_id of [marked, plain])
      await current.guild.owner.ok.put(`${current.guild.path}/permissions/grant`, {
        role_id,
        permission: 'MANAGE_SETTINGS',
      });
    const put = (by, id, body) => by.put(`${current.guild.path}/roles/${id}`, body);
    expect(await put(manager, marked, { name: 'Staff' })).toBeRefused('MISSING_PERMISSION');
    expect(await put(manager, plain, { follows_group: true })).toBeRefused('MISSING_PERMISSION');
    expect(await put(current.guild.owner, current.guild.id, { follows_group: true })).toBeRefused(
      'VALIDATION_FAILED',
    );
  });
});
