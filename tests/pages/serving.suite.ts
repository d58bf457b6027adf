import { until } from '../support/waiting';

const SECRET = 'a-token-that-stays-secret';

export function servingSuite({ service }) {
  const get = (path) => fetch(`${service.url}${path}`, { headers: { accept: 'text/html' } });

  test.each(['/', '/sign-in', '/account', '/oauth/consent', '/book/key', '/doc/id'])(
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
    expect((await get('/no-such-page')).status).toBe(404);
    expect((await get('/assets/no-such-file.js')).status).toBe(404);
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
