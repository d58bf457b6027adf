import { systemContext } from '../../src/domain/kernel/read';
import { createShellSignInLink } from '../../src/domain/people/accounts/sign-in-links';
import { readSettings } from '../../src/platform/settings';
import { browser, newAddress, PASSWORD, signIn, tokenIn, useLink } from './browser';
import { identitiesOf, LINK, refused, UNLINK, useSingleSignOn } from './single-sign-on';
import { Visitor } from './visitor';

const { oidc, service, current, arrive, invite, join, signedInMember } = useSingleSignOn();

const restartWith = (env) => service.restart({ env: { ...oidc.env, ...env } });

/** For a suite that changes the settings. */
const restoringSettings = () => afterAll(() => restartWith({}));

describe('with a guild to join', () => {
  restoringSettings();

  test('strangers of the allowed domains and groups join it, and whoever is removed stays out', async () => {
    await restartWith({
      OIDC_GUILD_ID: current.guild.id,
      OIDC_ALLOWED_DOMAINS: '@Example.com, bücher.test',
      OIDC_ALLOWED_GROUPS: 'All staff, /interns',
    });
    const groups = ['All Staff'];
    const outcomeFor = (claims) => arrive(oidc.account({ groups, ...claims }));
    expect(await outcomeFor({ email: 'ida@notexample.com' })).toMatchObject(refused(403, 'not at a domain'));
    expect(await outcomeFor({ email: undefined })).toMatchObject(refused(403, 'not at a domain'));
    expect(await outcomeFor({ email_verified: false })).toMatchObject(refused(403, 'verified'));
    expect(await outcomeFor({ groups: undefined })).toMatchObject(refused(403, 'not in a group'));
    expect((await outcomeFor({ email: 'ida@xn--bcher-kva.test', groups: ['/interns'] })).me).toBeDefined();

    const account = oidc.account({ groups });
    const { me, visitor } = await arrive(account);
    expect((await visitor.api.get(current.guild.tasks)).status).toBe(200);
    await current.guild.owner.ok.delete(`${current.guild.path}/members/${me.id}`);
    expect(await (await arrive(account)).visitor.api.get(current.guild.tasks)).toBeRefused('NOT_A_MEMBER');

    await visitor.api.ok.put('/me', { password: PASSWORD });
    await visitor.api.ok.graphql(UNLINK, { id: (await identitiesOf(visitor.api))[0].id });
    account.email = newAddress();
    expect(await arrive(account)).toMatchObject(refused(403, 'was unlinked'));
    expect((await join(account)).me).toBeDefined();
  });

  test("the operator can vouch for the provider's addresses, and name its scopes, claim and kind of login", async () => {
    await restartWith({
      OIDC_GUILD_ID: current.guild.id,
      OIDC_TRUST_EMAIL: 'true',
      OIDC_SCOPES: 'email profile',
      OIDC_GROUPS_CLAIM: 'name',
      OIDC_ALLOWED_GROUPS: 'Ida',
      OIDC_CLIENT_AUTH: 'client_secret_basic',
    });
    const { url } = await new Visitor(service).open('/consumer/v1/auth/oidc', { stopsAt: /client_id/ });
    expect(new URL(url).searchParams.get('scope')).toBe('openid email profile');
    const account = oidc.account({ email_verified: false });
    expect((await arrive(account)).me.email).toBe(account.email);
    expect(oidc.lastTokenLogin).toMatch(/^Basic /);
  });
});

describe('a wrong setting', () => {
  restoringSettings();

  test('ends on a page that names it', async () => {
    await restartWith({ OIDC_CLIENT_SECRET: 'not the secret' });
    expect(await arrive(oidc.account())).toMatchObject(refused(503, 'OIDC_CLIENT_SECRET'));
    await restartWith({ OIDC_GUILD_ID: 'nowhere' });
    expect(await arrive(oidc.account())).toMatchObject(refused(503, 'OIDC_GUILD_ID'));
    await restartWith({ OIDC_ISSUER: `${oidc.url}/realms/none` });
    const visitor = new Visitor(service);
    expect(await visitor.open('/consumer/v1/auth/oidc')).toMatchObject({
      status: 503,
      text: expect.stringContaining('OIDC_ISSUER'),
    });
    expect(await visitor.open('/consumer/v1/auth/discord')).toMatchObject({
      status: 404,
      text: expect.stringContaining('not set up'),
    });
    expect(JSON.stringify(service.logs)).not.toContain('not the secret');
  });

  test.each([
    [{ OIDC_ISSUER: 'https://id.example.com' }, 'OIDC_CLIENT_ID is required with OIDC_ISSUER'],
    [{ OIDC_NAME: 'Acme' }, 'OIDC_ISSUER is required with OIDC_NAME'],
    [{ OIDC_ALLOWED_GROUPS: 'staff' }, 'OIDC_GUILD_ID is required with OIDC_ALLOWED_GROUPS'],
    [{ OIDC_ISSUER: 'https://id.example.com/.well-known/openid-configuration' }, 'the issuer itself'],
    [{ DISCORD_BOT_TOKEN: 'token' }, 'DISCORD_PUBLIC_KEY is required with DISCORD_BOT_TOKEN'],
    [{ PASSWORD_SIGN_IN: 'false' }, 'PASSWORD_SIGN_IN can be false only with'],
  ])('stops the start if it is %j', (env, words) => {
    expect(() => readSettings(env)).toThrow(words);
  });
});

describe('with passwords off', () => {
  restoringSettings();

  test("no password or mailed link is taken, and the command line's link lets someone in to link an identity", async () => {
    const { email, user } = await signedInMember();
    await restartWith({ PASSWORD_SIGN_IN: 'false' });
    expect(
      await service.anonymous.ok.graphql('{ signInOptions { password providers { id name url } } }'),
    ).toEqual({
      signInOptions: {
        password: false,
        providers: [{ id: 'OIDC', name: 'Acme <ID>', url: `${service.url}/consumer/v1/auth/oidc` }],
      },
    });
    const signUp = { name: 'Bob', email: newAddress(), password: PASSWORD };
    for (const answer of [
      await signIn(service, email),
      await service.anonymous.post('/sign-in-links', { email }),
      await browser(service).post(`/invitations/${tokenIn(await invite())}/sign-up`, signUp),
      await user.put('/me', { password: 'another password' }),
      await service.operator.post('/users', signUp),
    ])
      expect([answer.status, JSON.stringify(answer.body)]).toEqual([
        400,
        expect.stringContaining('turned off'),
      ]);

    const link = await createShellSignInLink(systemContext(service.services), email);
    const [visitor, account] = [new Visitor(service).keep(await useLink(service, link)), oidc.account()];
    await arrive(account, (await visitor.api.ok.graphql(LINK)).url, visitor);
    expect((await arrive(account)).me.id).toBe(user.id);
    const [{ id }] = await identitiesOf(user);
    expect(await user.graphql(UNLINK, { id })).toBeRefused('INVALID_TRANSITION');
  });
});
