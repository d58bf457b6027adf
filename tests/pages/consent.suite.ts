import { closeAssistants, connectByOAuth, newApp } from '../mcp/assistant';
import { button, expectAccessible, field, see } from './browser';

export function consentSuite({ service, visitor, signedIn, setCookie }) {
  test('consent comes after sign-in, returns a code or a refusal, and can be revoked', async () => {
    const account = { email: 'consenting@example.com', password: 'a long enough password' };
    const user = await service.user(account);
    const redirect_uri = `${service.url}/healthz`;
    const app = await (
      await service.user()
    ).ok.post('/oauth/clients', {
      name: '<b>Reports</b>',
      redirect_uris: [redirect_uri],
      requires_secret: true,
    });
    const query = {
      client_id: app.client_id,
      redirect_uri,
      scope: 'read',
      state: 'a b&c',
      response_type: 'code',
    };
    const authorize = `/consumer/v1/oauth/authorize?${new URLSearchParams(query)}`;

    const page = await visitor();
    async function answer(choice) {
      await button(page, choice).click();
      await page.waitForURL(/\/healthz\?/);
      return Object.fromEntries(new URL(page.url()).searchParams);
    }

    await page.goto(authorize);
    await field(page, 'Email').fill(account.email);
    await field(page, 'Password').fill(account.password);
    await button(page, 'Sign in').click();
    await see(page, 'Allow <b>Reports</b> to use your account?');
    await expectAccessible(page);
    expect(await answer('Deny')).toMatchObject({ error: 'access_denied', state: query.state });

    await page.goto(authorize);
    const { code, state } = await answer('Allow');
    expect(state).toBe(query.state);
    const { access_token } = await service.anonymous.ok.post('/oauth/token', {
      grant_type: 'authorization_code',
      code,
      redirect_uri,
      client_id: app.client_id,
      client_secret: app.client_secret,
    });
    const asApp = user.with({ key: access_token });
    expect((await asApp.ok.get('/me')).id).toBe(user.id);

    await page.goto('/account/apps');
    await button(page, 'Revoke').click();
    await button(page, 'Revoke access').click();
    await see(page, 'You have authorised no app.');
    expect((await asApp.get('/me')).status).toBe(401);

    await page.goto(
      `/oauth/consent?${new URLSearchParams({ ...query, redirect_uri: `${service.url}/readyz` })}`,
    );
    await see(page, 'This request cannot be approved');
    expect(await page.getByRole('button').count()).toBe(0);
  });

  test('an assistant is shown as unverified, can be kept to one workspace, and is named in a history', async () => {
    const [guild, other] = [await service.guild({ name: '<b>Studio</b>' }), await service.guild()];
    await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
    const page = await signedIn(guild.owner, '/account/apps');
    expect(await field(page, 'MCP server address').inputValue()).toBe(`${service.url}/mcp`);
    const app = newApp({ redirectUrl: `${service.url}/healthz` });
    const assistant = await connectByOAuth(service, app, async (address) => {
      await page.goto(address);
      await see(page, 'Allow Helpful <i>assistant</i> to use your account?');
      await see(page, 'This app is unverified.');
      expect(await page.getByText('You have allowed this app before').count()).toBe(0);
      await field(page, 'Where').selectOption({ label: 'Only <b>Studio</b>' });
      await expectAccessible(page);
      await button(page, 'Allow').click();
      await page.waitForURL(/\/healthz\?/);
      return page.url();
    });
    const { created } = await assistant.ok('save_task', { text: 'Order coffee' });
    expect(await assistant.refused('list_tasks', { workspace: other.id })).toContain('names nothing');
    await closeAssistants();

    await page.goto(created.url);
    await page.getByText('History', { exact: true }).click();
    await page.getByText('via Helpful <i>assistant</i>').waitFor();
    await page.goto('/account/apps');
    await page.getByText('unverified · read, write · only in <b>Studio</b>').waitFor();
    await page.goto(`/g/${guild.id}/activity`);
    await page.getByText('via Helpful <i>assistant</i>').waitFor();

    await page.goto(app.kept.authorizeAt.href);
    await page.getByText('it keeps that access whatever you choose here').waitFor();
  });

  test('a request from an unknown app gets a page, and a program still gets JSON', async () => {
    const path = '/consumer/v1/oauth/authorize?client_id=nobody&redirect_uri=https://example.com/&scope=read';
    const page = await visitor();
    expect((await page.goto(path)).status()).toBe(400);
    await see(page, 'The app that sent you here is not set up correctly.');
    const answer = await fetch(service.url + path, { headers: { accept: 'text/html, */*' } });
    expect(await answer.json()).toMatchObject({ error: 'invalid_client' });
  });

  test('consent is never given for an account that the page does not show', async () => {
    const [ida, bob] = [await service.user({ name: 'Ida' }), await service.user({ name: 'Bob' })];
    const redirect_uri = `${service.url}/healthz`;
    const { client_id } = await ida.ok.post('/oauth/clients', {
      name: 'Reports',
      redirect_uris: [redirect_uri],
      requires_secret: true,
    });
    const page = await signedIn(
      ida,
      `/oauth/consent?${new URLSearchParams({ client_id, redirect_uri, scope: 'read' })}`,
    );
    await see(page, 'You are signed in as Ida.');
    await setCookie(page, bob);
    await button(page, 'Allow').click();
    await see(page, 'You are signed in as Bob.');
  });
}
