import { until } from '../support/waiting';

const SECRET = 'a-token-that-stays-secret';

export function servingSuite({ service }) {
  const get = (path) => fetch(`${service.url}${path}`, { headers: { accept: 'text/html' } });

  test.each(['/', '/g/guild/task/42', '/sign-in', '/account', '/oauth/consent', '/book/key', '/doc/id'])(
    '%s runs only its own scripts, cannot be framed and passes its address to nobody',
    async (path) => {
      const { status, headers } = await get(path);
      expect(status).toBe(200);
      const policy = headers.get('content-security-policy');
      expect(policy.split('; ')).toEqual(
        expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
      );
      expect(policy).not.toMatch(/unsafe|\*/);
      expect(headers.get('referrer-policy')).toBe('strict-origin');
    },
  );

  test('Sandbox keeps a policy of its own, and an unknown address is a 404', async () => {
    expect((await get('/graphql')).headers.get('content-security-policy')).toBeNull();
    for (const path of ['/assets/no-such-file.js', '/docs/index.html'])
      expect((await get(path)).status).toBe(404);
    const page = await get('/no-such-page');
    expect([page.status, await page.text()]).toEqual([404, expect.stringContaining('<div id="root">')]);
    for (const answer of [await get('/consumer/v1/nothing'), await fetch(`${service.url}/no-such-page`)])
      expect(await answer.json()).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('the REST reference gets every file that it names', async () => {
    const files = (await (await get('/docs')).text()).match(/\/docs\/[\w.-]+/g);
    for (const file of files) expect((await get(file)).status).toBe(200);
    expect(files).toHaveLength(3);
  });

  test('the log holds the pattern of an address, never its token', async () => {
    for (const path of ['/sign-in/', '/invite/', '/booking/1?token=']) await get(path + SECRET);
    await until(() => service.logs.some(({ route }) => route === '/booking/:requestId'));
    expect(service.logs.map(({ route }) => route)).toEqual(
      expect.arrayContaining(['/sign-in/:token', '/invite/:token']),
    );
    expect(JSON.stringify(service.logs)).not.toContain(SECRET);
  });
}
