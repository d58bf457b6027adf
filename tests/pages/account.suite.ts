import { card, isLive, panelOf } from './board-page';
import { button, expectAccessible, field, fromMenu, overflowOf, see } from './browser';

const PASSWORD = 'a long enough password';

export function accountSuite({ service, visitor, signedIn }) {
  test('the first operator finds the sample tasks, and sets an address without a mail server', async () => {
    const page = await signedIn(await service.operator.ok.get('/me'), '/', { colorScheme: 'dark' });
    await page.getByRole('link', { name: 'Go to the board' }).click();
    await card(page, 'Try the API').press('Enter');
    await see(panelOf(page), '0 of 2');
    await page.keyboard.press('Escape');
    await card(page, 'Try the API').and(page.locator(':focus')).waitFor();
    await expectAccessible(page);

    await page.goto('/account');
    await see(page, 'Add an address and a password');
    await field(page, 'Address').fill('operator@example.com');
    await button(page, 'Save address').click();
    await see(page, 'Your address is saved.');
    expect((await service.operator.ok.get('/me')).email).toBe('operator@example.com');
  });

  test('an invited person joins and makes a key, and an admin can remove them again', async () => {
    const guild = await service.guild({ name: 'Workshop' });
    const admin = await signedIn(guild.owner, '/account/members');
    await button(admin, 'Invite').click();
    await button(admin, 'Create invitation').click();
    const invitation = await field(admin, 'Invitation link').inputValue();

    const page = await visitor({ viewport: { width: 360, height: 740 } });
    await page.goto(invitation);
    await see(page, 'Join Workshop');
    await field(page, 'Name').fill('Newcomer');
    await field(page, 'Email').fill('newcomer@example.com');
    await field(page, 'Password').fill(PASSWORD);
    await expectAccessible(page);
    await button(page, 'Create an account and join').click();
    await isLive(page);

    await button(page, 'Menu').click();
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('heading', { name: 'Profile', level: 1 }).waitFor();
    await button(page, 'Menu').click();
    await page.getByRole('link', { name: 'API keys' }).click();
    await button(page, 'New key').click();
    await field(page, 'Name').fill('Script');
    await button(page, 'Create key').click();
    const script = service.anonymous.with({ key: await field(page, 'Your new key').inputValue() });
    await button(page, 'Copy').and(page.locator(':focus')).waitFor();
    expect(await script.ok.get('/me')).toMatchObject({ name: 'Newcomer', guilds: [{ id: guild.id }] });
    await button(page, 'Done').click();
    await button(page, 'Revoke').waitFor();
    await expectAccessible(page);
    expect(await overflowOf(page)).toBe(0);

    await admin.reload();
    await fromMenu(admin, 'Actions for Newcomer', 'Remove');
    await button(admin, 'Remove member').click();
    await admin.getByRole('listitem').filter({ hasText: 'Newcomer' }).waitFor({ state: 'detached' });
    expect((await script.get(guild.path)).status).toBe(403);

    await button(page, 'Revoke').click();
    await button(page, 'Revoke key').click();
    await see(page, 'You have no keys.');
    expect((await script.get('/me')).status).toBe(401);
    await page.goto(invitation);
    await see(page, 'This invitation no longer works');
  });

  test('a mailed link is spent by its button and not by opening it, and leads to setting a first password', async () => {
    const email = 'forgetful@example.com';
    await (await service.guild()).member({ email });
    const page = await visitor();
    await page.goto('/account');
    await button(page, 'Email me a sign-in link instead').click();
    await field(page, 'Email').fill(email);
    await button(page, 'Send the link').click();
    await see(page, 'This server has no mail server, so nothing was sent.');

    const [link] = (await service.mailTo(email)).at(-1).text.match(/http\S+\/sign-in\/\S+/);
    await page.goto(link);
    await button(page, 'Sign in').waitFor();
    await page.reload();
    await button(page, 'Sign in').click();
    await see(page, 'Choose a password');
    await field(page, 'New password').fill(PASSWORD);
    await button(page, 'Set password').click();
    await page.waitForURL(/\/(account|settings)/);
    await fromMenu(page, 'Your account', 'Sign out');
    await page.waitForURL('/sign-in');
    await page.goto(link);
    await see(page, 'This link no longer works');

    // The same server under another name is another site.
    await page.goto(`/sign-in?next=//localhost:${service.node.port}/account`);
    await field(page, 'Email').fill(email);
    await field(page, 'Password').fill('not the password');
    await button(page, 'Sign in').click();
    await page.getByRole('alert').waitFor();
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await isLive(page);
    await page.waitForURL(`${service.url}/g/*/project/*`);
  });
}
