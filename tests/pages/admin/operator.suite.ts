import { button, eventually, field, see } from '../browser';
import { act, DARK_PHONE, expectUsable, link, MARKUP, rowOf } from './settings-page';

export function operatorSuite({ service, visitor, signedIn }) {
  test('an operator in no workspace makes one, makes a user, lets them in, and disables them', async () => {
    const operator = await service.user({ is_operator: true });
    const page = await signedIn(operator);
    await link(page, 'Workspaces').click();
    await button(page, 'New workspace').click();
    await field(page, 'Name').fill(MARKUP);
    await button(page, 'Create workspace').click();
    await see(page, `Welcome to ${MARKUP}`);
    expect((await operator.ok.get('/me')).guilds).toMatchObject([{ name: MARKUP }]);

    await page.setViewportSize(DARK_PHONE.viewport);
    await page.goto('/account/users');
    await button(page, 'New user').click();
    await field(page, 'Name').fill('Dana Contractor');
    await field(page, 'Email').fill('dana@example.com');
    await button(page, 'Create user').click();
    await button(page, 'Create sign-in link').click();
    const url = await field(page, 'Sign-in link').inputValue();
    await button(page, 'Done').click();
    await service.user({ name: 'Dana Elsewhere' });
    await field(page, 'Find a user').fill('dana');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await see(page, 'Dana Elsewhere');
    await act(page, 'Dana Contractor', 'Add to a workspace');
    await button(page, 'Add member').click();
    await see(page, 'is a member there');
    await expectUsable(page);

    const theirs = await visitor();
    await theirs.goto(url);
    await button(theirs, 'Sign in').click();
    await button(theirs, 'Not now').click();
    await button(theirs, `Workspace: ${MARKUP}`).waitFor();
    await theirs.goto('/account/users');
    await see(theirs, 'These settings are not open to you');

    await act(page, 'Dana Contractor', 'Edit');
    await field(page, 'Disabled').check();
    await button(page, 'Save user').click();
    await see(rowOf(page, 'dana@'), 'Disabled');
    await eventually(() => new URL(theirs.url()).pathname, '/sign-in');
  });
}
