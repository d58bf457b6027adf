import { newAddress, newLink } from '../calendar/support';
import { startProxy } from '../support/proxy';
import { card, isLive, panelOf } from './board-page';
import { button, eventually, field, fromMenu, see } from './browser';

const PASSWORD = 'a long enough password';

export function basePathSuite({ service, visitor }) {
  describe.each([
    ['/team/guildhall', 'passes on', false],
    ['/account', 'takes off', true],
  ])('%s, which the proxy %s', (path, _, strips) => {
    let proxy, env;
    beforeAll(async () => {
      proxy = Object.assign(await startProxy(path, { strips }), { port: service.node.port });
      ({ env } = service.options);
      await service.restart({ env: { ...env, PUBLIC_URL: proxy.url } });
    });
    afterEach(() => expect(proxy.strays).toEqual([]));
    afterAll(async () => {
      proxy.close();
      await service.restart({ env });
    });

    if (!strips)
      test('where Sandbox cannot load, GraphiQL runs its first query and a subscription', async () => {
        const [guild, email] = [await service.guild({ name: 'Workshop' }), newAddress()];
        await guild.member({ email, password: PASSWORD });
        const page = await visitor({
          expected: /^asked for https:.*(apollographql|googleapis)\.com|EmbeddedSandbox/,
        });
        await page.route(/^https:/, (route) => route.abort());
        const data = { email, password: PASSWORD };
        await page.request.post(`${proxy.url}/consumer/v1/session`, {
          data,
          headers: { origin: new URL(proxy.url).origin },
        });
        await page.goto(`${proxy.url}/graphql`, { waitUntil: 'commit' });
        await page.waitForURL(`${proxy.url}/graphiql`);

        const result = page.getByRole('region', { name: 'Result Window' });
        await see(page, 'orderBy');
        await button(page, /^Run/).first().click();
        await see(result, 'Workshop');

        await page.getByText('Changes', { exact: true }).click();
        await see(page, 'actorName');
        await button(page, /^Run/).first().click();
        // Nothing tells when the subscription has begun.
        await eventually(async () => {
          await guild.newTask({ text: 'Streamed' });
          return result.textContent();
        }, expect.stringContaining('Streamed'));
      });

    test('a member signs in by mail, works on a live board, reads the reference and signs out', async () => {
      const [guild, email] = [await service.guild(), newAddress()];
      await guild.member({ email });
      const page = await visitor();
      await page.goto(`${proxy.url}/account/keys`);
      await button(page, /sign-in link/).click();
      await field(page, 'Email').fill(email);
      await button(page, 'Send the link').click();
      await see(page, /outbox/);
      const [mail] = await service.mailTo(email);
      await page.goto(/http\S+/.exec(mail.text)[0]);
      await button(page, /Sign in/).click();
      await button(page, 'Not now').click();
      await page.waitForURL(`${proxy.url}/account/keys`);
      expect(await page.context().cookies()).toMatchObject([{ path }]);

      await page.goto(proxy.url);
      await isLive(page);
      await guild.newTask({ text: 'Seen live' });
      await card(page, 'Seen live').click();
      const file = { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Hello') };
      await panelOf(page).locator('input[type=file]').setInputFiles(file);
      const link = panelOf(page).getByRole('link', { name: 'notes.txt' });
      expect(await (await page.request.get(await link.evaluate(({ href }) => href))).text()).toBe('Hello');
      await page.reload();
      await link.waitFor();
      await page.keyboard.press('Escape');

      await button(page, 'Your account').click();
      await page.locator(`a[href="${path}/graphql"]`).waitFor();
      const opened = page.context().waitForEvent('page');
      await page.locator(`a[href="${path}/docs"]`).click();
      await see(await opened, 'Every route runs a GraphQL operation');
      expect((await service.anonymous.ok.get(`${proxy.url}/openapi.json`)).servers).toEqual([{ url: path }]);

      await fromMenu(page, 'Your account', 'Sign out');
      await page.waitForURL(`${proxy.url}/sign-in`);
      expect(await page.context().cookies()).toEqual([]);
    });

    if (!strips)
      test('a booking page opens under the path, and without it as on a page domain', async () => {
        const link = await newLink(await service.guild(), { name: 'Office hours' });
        const page = await visitor();
        for (const base of [proxy.url, service.url]) {
          await page.goto(`${base}/book/${link.calendarKey}`);
          await see(page, 'Office hours');
        }
      });
  });
}
