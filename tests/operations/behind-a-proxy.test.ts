import { appendFile, cp, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { newAddress } from '../calendar/support';
import { scratchFolder } from '../support/daemon';
import { serve } from '../support/process';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';

const env = { TRUST_PROXY: 'loopback, 10.0.0.0/8', PUBLIC_URL: 'https://example.test/hall' };
const service = useService({ env });

describe('X-Forwarded-For', () => {
  const askForLink = (from) =>
    service.anonymous.post('/sign-in-links', { email: newAddress() }, { 'x-forwarded-for': from });

  test.each([
    [
      '198.51.100.8',
      ['198.51.100.8:50001', '[::ffff:198.51.100.8]:7', '198.51.100.8:9, 10.0.0.1:443'],
      '198.51.100.9:1',
    ],
    [
      '2001:db8::1',
      ['[2001:db8::1]:50001', '[2001:DB8:0::1]', '2001:db8::1:50001', '2001:db8::2'],
      '[2001:db8:1::1]:1',
    ],
  ])('counts %s as one client however it is written', async (client, spellings, neighbour) => {
    while ((await askForLink(client)).status < 300);
    for (const spelling of spellings) expect(await askForLink(spelling)).toBeRefused('RATE_LIMITED');
    expect((await askForLink(neighbour)).status).toBeLessThan(300);
  });
});

test('an issuer with a path has its metadata where RFC 8414 looks for it', async () => {
  const found = await fetch(`${service.url}/.well-known/oauth-authorization-server/hall`);
  expect(await found.json()).toMatchObject({ issuer: env.PUBLIC_URL });
});

test('and so has the MCP server, where RFC 9728 does and where its challenge says', async () => {
  for (const path of [
    '/.well-known/oauth-protected-resource/hall/mcp',
    '/hall/.well-known/oauth-protected-resource/mcp',
  ])
    expect(await (await fetch(service.url + path)).json()).toMatchObject({
      resource: `${env.PUBLIC_URL}/mcp`,
    });
  const refusal = await fetch(`${service.url}/hall/mcp`, { method: 'POST' });
  expect(refusal.headers.get('www-authenticate')).toContain(`"${env.PUBLIC_URL}/.well-known/`);
});

describeOnPostgres('an ETag', () => {
  test('holds on another node of the same build, and not once the code has changed', async () => {
    const { owner, tasks } = await service.guild();
    const etag = (await owner.get(tasks)).headers.get('etag');
    const revalidate = (server) => owner.with({ server }).get(tasks, undefined, { 'if-none-match': etag });
    expect((await revalidate(await service.addNode())).status).toBe(304);

    const cwd = await scratchFolder('build');
    await cp('dist', path.join(cwd, 'dist'), { recursive: true });
    for (const name of ['package.json', 'migrations', 'node_modules'])
      await symlink(path.resolve(name), path.join(cwd, name));
    await appendFile(path.join(cwd, 'dist/rest-facade/wire/task.js'), '\n// Mended.\n');
    const mended = await serve({ ...service.storage.env, ...env }, ['--no-worker'], { cwd });
    try {
      expect((await revalidate(mended)).status).toBe(200);
    } finally {
      await mended.stop();
      await rm(cwd, { recursive: true });
    }
  });
});
