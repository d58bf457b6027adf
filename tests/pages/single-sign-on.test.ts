import { newAddress, PASSWORD, tokenIn } from '../people/browser';
import { useOidcProvider } from '../people/oidc-provider';
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { button, CHROMIUM, expectAccessible, field, overflowOf, see, useBrowser } from './browser';

describeWith(CHROMIUM, 'single sign-on in a browser', (chromium) => {
  const oidc = useOidcProvider();
  const service = useService(() => ({ env: oidc.env }));
  beforeAll(() => oidc.register(service));
  const { visitor } = useBrowser(chromium, service);

  const follow = (page, name) => page.getByRole('link', { name }).click();
  async function signInThere(page, account) {
    await field(page, 'Account').fill(account.sub);
    await button(page, 'Sign in').click();
  }
  const meOf = async (page) => (await page.request.get('/consumer/v1/me')).json();

  test('a newcomer joins from an invitation on a phone, and later signs in to the page that they asked for', async () => {
    const [guild, account] = [await service.guild(), oidc.account()];
    await guild.newTask({ text: 'Paint the hall' });
    const { url } = await guild.owner.ok.post(`${guild.path}/invitations`, {});
    const phone = await visitor({ viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
    await phone.goto(`/invite/${tokenIn(url)}`);
    await see(phone, 'Continue with Acme <ID>');
    await expectAccessible(phone);
    expect(await overflowOf(phone)).toBe(0);
    await follow(phone, 'Continue with Acme <ID>');
    await signInThere(phone, account);
    await see(phone, 'Paint the hall');
    const { members } = await guild.owner.ok.get(`${guild.path}/members`);
    expect(members.map(({ email }) => email)).toContain(account.email);

    const page = await visitor();
    await page.goto(`/g/${guild.id}/calendar`);
    await follow(page, 'Continue with Acme <ID>');
    await button(page, 'Refuse').click();
    await see(page, 'No <b>entry</b>');
    await expectAccessible(page);
    await follow(page, 'Go back');
    await follow(page, 'Continue with Acme <ID>');
    await signInThere(page, account);
    await page.waitForURL(`/g/${guild.id}/calendar`);

    await page.goto('/account/profile');
    await button(page, `Unlink ${account.email}`).click();
    await button(page, 'Unlink').click();
    await see(page, 'This is your last way to sign in');
  });

  test('a member links an account on their profile, and unlinks it', async () => {
    const [email, account] = [newAddress(), oidc.account()];
    const user = await service.user({ email, password: PASSWORD });
    const page = await visitor();
    await page.goto('/sign-in?next=/account/profile');
    await field(page, 'Email').fill(email);
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await button(page, 'Link Acme <ID>').click();
    await field(page.getByRole('dialog'), 'Current password').fill(PASSWORD);
    await button(page, 'Continue to Acme <ID>').click();
    await signInThere(page, account);
    await see(page, account.email);
    await expectAccessible(page);
    const linked = async () =>
      (await user.ok.graphql('{ viewer { identities { label } } }')).viewer.identities;
    expect(await linked()).toEqual([{ label: account.email }]);

    await button(page, `Unlink ${account.email}`).click();
    await button(page, 'Unlink').click();
    await see(page, 'Not linked');
    expect(await linked()).toEqual([]);
  });

  test("with passwords off no page asks for one, and an operator's link leads to linking", async () => {
    const user = await service.user({ email: newAddress(), password: PASSWORD });
    await service.restart({ env: { ...oidc.env, PASSWORD_SIGN_IN: 'false' } });
    const page = await visitor();
    const passwordFields = () => page.locator('[type=password]').count();
    await page.goto('/sign-in');
    await see(page, 'Continue with');
    expect(await passwordFields()).toBe(0);

    await page.goto((await service.operator.ok.post(`/users/${user.id}/sign-in-link`)).url);
    await button(page, 'Sign in').click();
    await button(page, 'Link Acme <ID>').click();
    expect(await passwordFields()).toBe(0);
    expect((await meOf(page)).id).toBe(user.id);
  });
});
