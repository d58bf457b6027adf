import { newAddress } from '../calendar/support';
import { isLive } from './board-page';
import { button, field, fromMenu, loseAnswerTo, see } from './browser';

const PASSWORD = 'a long enough password';

export function signInSuite({ service, visitor, signedIn, setCookie }) {
  test('a tab reloads when someone else signs in, and neither saves as them nor shows them its drafts', async () => {
    const [ida, bob] = [await service.user({ name: 'Ida' }), await service.user({ name: 'Bob' })];
    const page = await signedIn(ida, '/account');
    const nameIs = (name) =>
      page.waitForFunction((value) => document.querySelector('[name=name]')?.value === value, name);
    await field(page, 'Your name').fill('Ida Lovelace');
    await setCookie(page, bob);
    await button(page, 'Save name').click();
    await nameIs('Bob');
    expect((await bob.ok.get('/me')).name).toBe('Bob');

    await setCookie(page, ida);
    await (await page.context().newPage()).goto('/account');
    await nameIs('Ida Lovelace');

    await fromMenu(page, 'Your account', 'Sign out');
    await page.waitForURL('/sign-in');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('Lovelace');
  });

  test('a socket counts the cookie only for the user whom it names', async () => {
    const user = await service.user();
    const page = await signedIn(user, '/healthz');
    const askAs = (id) =>
      page.evaluate(
        (id) =>
          new Promise((resolve) => {
            const socket = new WebSocket(`ws://${location.host}/graphql`, 'graphql-transport-ws');
            const send = (type, payload) => socket.send(JSON.stringify({ id: '1', type, payload }));
            socket.onopen = () => send('connection_init', { 'guildhall-user': id });
            socket.onmessage = ({ data }) =>
              data.includes('connection_ack')
                ? send('subscribe', { query: '{ viewer { id } }' })
                : resolve(data);
          }),
        id,
      );
    expect(await askAs(user.id)).toContain(user.id);
    expect(await askAs('someone-else')).toContain('UNAUTHENTICATED');
  });

  test('an ended sign-in is said, and signing in again leads back to what was typed', async () => {
    const email = newAddress();
    const user = await service.user({ email, password: PASSWORD });
    const page = await signedIn(user, '/account');
    await field(page, 'Your name').fill('Half typed');
    await page.context().clearCookies();
    await button(page, 'Save name').click();
    await see(page, 'Your sign-in has ended.');
    await field(page, 'Email').fill(email);
    await field(page, 'Password').fill(PASSWORD);
    await loseAnswerTo(page, 'SignIn');
    await button(page, 'Sign in').click();
    await see(page, 'The server could not be reached.');
    await button(page, 'Sign in').click();
    expect(await field(page, 'Your name').inputValue()).toBe('Half typed');

    await page.context().clearCookies();
    await page.goto('/consumer/v1/me');
    await page.getByRole('link', { name: 'Sign in' }).click();
    await page.waitForURL('/sign-in?next=%2Fconsumer%2Fv1%2Fme');
  });

  test('the first operator is led to an address and a password', async () => {
    const operator = await service.user({ is_operator: true });
    const page = await visitor();
    await page.goto((await service.operator.ok.post(`/users/${operator.id}/sign-in-link`)).url);
    await button(page, 'Sign in').click();
    const email = newAddress();
    await field(page, 'Email').fill(email);
    await field(page, 'New password').fill(PASSWORD);
    await button(page, 'Set password').click();
    await page.waitForURL((url) => url.pathname !== '/sign-in');
    const { viewer } = await operator.ok.graphql('{ viewer { email hasPassword } }');
    expect(viewer).toEqual({ email, hasPassword: true });
  });

  test('a mistyped address can be taken back, and a wrong password is said beside its field', async () => {
    const email = newAddress();
    const user = await service.user({ email, password: PASSWORD });
    const page = await visitor();
    await page.request.post('/consumer/v1/session', {
      data: { email, password: PASSWORD },
      headers: { origin: service.url },
    });
    await page.goto('/account');
    const section = page.getByRole('region', { name: 'Email' });
    await field(section, 'Address').fill('typo@example.com');
    await field(section, 'Current password').fill('not the password');
    await button(page, 'Save address').click();
    await see(section.locator('.field'), 'Current password is wrong.');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('not the password');

    await field(section, 'Current password').fill(PASSWORD);
    await button(page, 'Save address').click();
    await see(page, 'This server has no mail server');
    await button(page, 'Cancel the change').click();
    await button(page, 'Cancel the change').waitFor({ state: 'detached' });
    expect(await field(section, 'Address').inputValue()).toBe(email);
    expect((await user.ok.get('/me')).pending_email).toBeUndefined();
  });

  test('a sign-up whose answer was lost gets in at the second try, and a removed member does not', async () => {
    const guild = await service.guild();
    const { url } = await guild.owner.ok.post(`${guild.path}/invitations`, { max_uses: 5 });
    const page = await visitor();
    await page.goto(url);
    await field(page, 'Name').fill('Newcomer');
    await field(page, 'Email').fill(newAddress());
    await field(page, 'Password').fill(PASSWORD);
    await loseAnswerTo(page, 'SignUp');
    await button(page, 'Create an account and join').click();
    await see(page, 'It is safe to try again.');
    await page.context().clearCookies();
    await button(page, 'Create an account and join').click();
    await isLive(page);

    const { id } = await (await page.request.get('/consumer/v1/me')).json();
    await guild.owner.ok.delete(`${guild.path}/members/${id}`);
    await page.goto(url);
    await button(page, 'Join the workspace').click();
    await see(page, 'This invitation was made before your membership ended.');
  });
}
