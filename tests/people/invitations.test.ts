import { DAY, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { browser, newAddress, PASSWORD, signIn, tokenIn, useLink } from './browser';

const service = useService();

// Every test comes from the same network address, so each starts in a minute of its own.
beforeEach(() => (service.clock.time += MINUTE));

describe('an invitation', () => {
  let guild;
  beforeEach(async () => (guild = await service.guild({ name: 'Inviting guild' })));

  const invite = (body = {}, by = guild.owner) => by.ok.post(`${guild.path}/invitations`, body);
  const accept = (user, url) => user.post(`/invitations/${tokenIn(url)}/accept`);
  const preview = (url) => service.anonymous.get(`/invitations/${tokenIn(url)}`);
  const signUp = (url, email) =>
    browser(service).post(`/invitations/${tokenIn(url)}/sign-up`, {
      name: 'Newcomer',
      email,
      password: PASSWORD,
    });
  const open = async () => (await guild.owner.ok.get(`${guild.path}/invitations`)).invitations;

  test('shows its guild, admits one user, and is not used up by a member', async () => {
    const { url, ...invitation } = await invite();
    expect(await open()).toEqual([invitation]);
    expect((await preview(url)).body).toMatchObject({ guild_name: 'Inviting guild', inviter_name: 'Owner' });
    const user = await service.user();
    for (const caller of [guild.owner, user, user]) expect((await accept(caller, url)).status).toBe(200);
    expect((await user.get(guild.tasks)).status).toBe(200);
    expect(await accept(await service.user(), url)).toBeRefused('NOT_FOUND');
    expect(await preview(url)).toBeRefused('NOT_FOUND');
    expect(await open()).toEqual([]);
  });

  test('admits no more than max_uses of racing users, and leaves no account behind for the others', async () => {
    const { url } = await invite({ max_uses: 3 });
    const users = await race(5, () => service.user());
    const countUsers = async () => (await service.sql('select id from users')).length;
    const before = await countUsers();
    const [accepted, signedUp] = await Promise.all([
      race(5, (index) => accept(users[index], url)),
      race(2, () => signUp(url, newAddress())),
    ]);
    expect([...accepted, ...signedUp].map(({ status }) => status).sort()).toEqual([
      200, 200, 200, 404, 404, 404, 404,
    ]);
    expect((await guild.owner.ok.get(`${guild.path}/members`)).members).toHaveLength(4);
    expect(await countUsers()).toBe(before + signedUp.filter(({ status }) => status === 200).length);
  });

  test('signs a newcomer up, whose unverified address serves the password until its link confirms it', async () => {
    const email = newAddress();
    const session = browser(service, await signUp((await invite()).url, email));
    const me = await session.ok.get('/me');
    expect(me).toEqual({
      id: me.id,
      name: 'Newcomer',
      pending_email: email,
      is_operator: false,
      guilds: [{ id: guild.id, name: guild.name }],
    });
    expect((await signIn(service, email)).body.user_id).toBe(me.id);

    const mails = await service.mailTo(email);
    expect(mails.map(({ subject }) => subject)).toEqual(['Confirm your address for Guildhall']);
    await useLink(service, mails[0].text);
    expect((await session.ok.get('/me')).email).toBe(email);
  });

  test("proves an address by its mailed link and not by the inviter's copy, and proof outranks a claim", async () => {
    const email = newAddress();
    const { url } = await invite({ email, max_uses: 2 });
    const mail = (await service.mailTo(email)).at(-1);
    expect(mail.subject).toBe('Join Inviting guild on Guildhall');
    expect(await browser(service, await signUp(url, email)).ok.get('/me')).not.toHaveProperty('email');
    const me = await browser(service, await signUp(mail.text, email)).ok.get('/me');
    expect(me.email).toBe(email);
    expect((await signIn(service, email)).body.user_id).toBe(me.id);
  });

  test('never leads into an existing account, and is not used up by trying', async () => {
    const email = newAddress();
    await service.user({ email });
    const { url } = await invite({ email });
    const answer = await signUp(url, email);
    expect(answer).toBeRefused('NAME_TAKEN', 'email');
    expect(answer.headers.get('set-cookie')).toBeNull();
    expect(await open()).toMatchObject([{ uses_left: 1 }]);
  });

  test('ends when withdrawn, when its maker leaves or may no longer invite, and after 7 days', async () => {
    const [leaver, demoted] = await race(2, () => guild.member({ permissions: ['MANAGE_MEMBERS'] }));
    const [withdrawn, left, unbacked, old] = [
      await invite(),
      await invite({}, leaver),
      await invite({}, demoted),
      await invite(),
    ];
    await guild.owner.ok.delete(`${guild.path}/invitations/${withdrawn.id}`);
    await guild.owner.ok.delete(`${guild.path}/members/${leaver.id}`);
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: demoted.id, preset: 'none' });
    for (const { url } of [withdrawn, left, unbacked])
      expect(await accept(leaver, url)).toBeRefused('NOT_FOUND');
    service.clock.time += 7 * DAY;
    expect(await accept(leaver, old.url)).toBeRefused('NOT_FOUND');
  });

  test('does not admit a member who was removed, or left, after it was made, and a later one does', async () => {
    const { url } = await invite({ max_uses: 10 });
    const [removed, leaver, newcomer] = await race(3, () => service.user());
    for (const user of [removed, leaver]) await accept(user, url);
    const bound = removed.with(await removed.ok.post('/apikeys', { name: 'Bound', guild_id: guild.id }));
    await guild.owner.ok.delete(`${guild.path}/members/${removed.id}`);
    await leaver.ok.delete(`${guild.path}/members/${leaver.id}`);
    await service.travel(6 * DAY);
    for (const user of [removed, leaver]) {
      expect((await accept(user, url)).body.message).toContain('before your membership ended');
      expect(await user.get(guild.tasks)).toBeRefused('NOT_A_MEMBER');
    }
    expect((await accept(newcomer, url)).status).toBe(200);
    expect(await open()).toMatchObject([{ uses_left: 7 }]);

    expect((await accept(removed, (await invite()).url)).status).toBe(200);
    expect(await bound.get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
  });

  test('does not admit a removed member who signs up again with their address', async () => {
    const email = newAddress();
    const { url } = await invite({ email, max_uses: 5 });
    const { user_id } = (await signUp(url, email)).body;
    await guild.owner.ok.delete(`${guild.path}/members/${user_id}`);
    expect(await signUp(url, email)).toBeRefused('NAME_TAKEN', 'email');
    expect(await signUp((await service.mailTo(email))[0].text, email)).toBeRefused('NOT_FOUND');
  });

  test('does not keep in a member who uses it over and over during their removal', async () => {
    const { url } = await invite({ max_uses: 10 });
    const member = await guild.member();
    await race(9, (index) =>
      index === 3 ? guild.owner.ok.delete(`${guild.path}/members/${member.id}`) : accept(member, url),
    );
    expect(await member.get(guild.tasks)).toBeRefused('NOT_A_MEMBER');
  });

  test("is closed while its maker's account is disabled", async () => {
    const maker = await guild.member({ permissions: ['MANAGE_MEMBERS'] });
    const { url } = await invite({}, maker);
    await service.operator.ok.put(`/users/${maker.id}`, { disabled: true });
    expect(await accept(await service.user(), url)).toBeRefused('NOT_FOUND');
  });

  test('is in the change stream of those who manage members only', async () => {
    const member = await guild.member();
    const [managing, plain] = [await guild.owner.watch(guild), await member.watch(guild)];
    await accept(await service.user(), (await invite()).url);
    expect((await managing.received(3)).map(({ type }) => type)).toEqual([
      'invitation.created',
      'invitation.updated',
      'member.created',
    ]);
    expect((await plain.received(1)).map(({ type }) => type)).toEqual(['member.created']);
  });

  test.each([
    ['max_uses', 0],
    ['max_uses', 1.5],
    ['max_uses', 2 ** 40],
    ['email', 'nobody'],
  ])('is refused with %s %s', async (field, value) => {
    expect(await guild.owner.post(`${guild.path}/invitations`, { [field]: value })).toBeRefused(
      'VALIDATION_FAILED',
      field,
    );
  });
});
