import { button, see } from './browser';

// GraphiQL is tried under a path, in `base-path.suite.ts`.
export function explorersSuite({ service, visitor, signedIn, setCookie }) {
  test('the REST reference says whose rights "Try it out" uses, and uses no others', async () => {
    const stranger = await visitor();
    await stranger.goto('/docs');
    await see(stranger, 'You are not signed in.');

    const page = await signedIn(await service.user({ name: '<b>Ida</b>' }), '/docs');
    await see(page, 'makes real changes as <b>Ida</b>');
    await page.locator('.opblock-tag[data-tag="Accounts"]').click();
    await page.locator('.opblock-get [data-path="/consumer/v1/me"]').click();
    await button(page, /Try it out/).click();
    const execute = async () =>
      (await Promise.all([page.waitForResponse('**/me'), button(page, 'Execute').click()]))[0].status();
    expect(await execute()).toBe(200);
    await setCookie(page, await service.user());
    expect(await execute()).toBe(401);
  });
}
