import { rm } from 'node:fs/promises';
import { HOUR } from '../../src/platform/clock';
import { browser, useLink } from '../people/browser';
import { Client } from '../support/client';
import { scratchFolder } from '../support/daemon';
import { newGuild } from '../support/guild';
import { serve } from '../support/process';
import { describeWith } from '../support/programs';
import { OPERATOR_KEY, useService } from '../support/service';
import { emptyStorage } from '../support/storage';
import {
  assistantOf,
  closeAssistants,
  connect,
  connectByOAuth,
  consentOf,
  newApp,
  NEWEST,
} from './assistant';
import { newCertificate, startDocumentServer } from './document-server';

const REVISIONS = [NEWEST, '2025-11-25', '2025-06-18', '2025-03-26'];

const service = useService({ env: { CORS_ORIGINS: 'https://inspector.example' } });
afterEach(closeAssistants);

async function historyOf(guild, number) {
  const data = await guild.owner.ok.graphql(
    'query ($id: ID!, $number: Int!) { guild(id: $id) { taskByNumber(number: $number) { history { nodes { type actorName source appName } } } } }',
    { id: guild.id, number },
  );
  return data.guild.taskByNumber.history.nodes;
}

async function goesAllTheWay(server, guild, app, revision) {
  const assistant = await connectByOAuth(server, app, consentOf(guild.owner), revision);
  expect(assistant.client.getNegotiatedProtocolVersion()).toBe(revision);
  expect(app.kept.tokens.scope).toBe('read write');
  expect((await assistant.ok('save_task', { text: 'Order coffee' })).created).toMatchObject({
    task: '#1',
    text: 'Order coffee',
  });
  expect(await historyOf(guild, 1)).toEqual([
    { type: 'task.created', actorName: 'Owner', source: 'MCP', appName: app.clientMetadata.client_name },
  ]);
}

describe('the official client goes from the bare URL to making a task', () => {
  test.each(REVISIONS)('by dynamic registration, in revision %s', async (revision) => {
    await goesAllTheWay(service, await service.guild(), newApp(), revision);
  });

  // The client takes only an HTTPS address, and only a new process can be made to trust a test's certificate.
  describeWith('openssl', 'by a metadata document', (openssl) => {
    let folder, storage, documents, server;
    beforeAll(async () => {
      [folder, storage] = [await scratchFolder('certificate'), await emptyStorage({ migrated: true })];
      const certificate = newCertificate(openssl, folder);
      documents = await startDocumentServer(certificate);
      const trust = { NODE_EXTRA_CA_CERTS: certificate.file, WEBHOOK_ALLOWED_HOSTS: documents.host };
      server = await serve({ ...storage.env, ...trust, BOOTSTRAP_API_KEY: OPERATOR_KEY });
    });
    afterAll(async () => {
      documents?.stop();
      await server?.stop();
      await storage?.remove();
      await rm(folder, { recursive: true });
    });

    test.each(REVISIONS)('in revision %s', async (revision) => {
      const app = newApp({ clientMetadataUrl: documents.publish(newApp().clientMetadata) });
      await goesAllTheWay(server, await newGuild(new Client(server, { key: OPERATOR_KEY })), app, revision);
      expect(app.kept.client.client_id).toBe(app.clientMetadataUrl);
    });
  });
});

test('two clients that share an expired token both refresh it, and both go on', async () => {
  const [guild, app] = [await service.guild(), newApp()];
  const first = await connectByOAuth(service, app, consentOf(guild.owner));
  const twin = newApp();
  Object.assign(twin.kept, app.kept);
  const second = await connect(service, { authProvider: twin });

  for (const round of [1, 2]) {
    await service.travel(2 * HOUR);
    await Promise.all(
      [first, second].map((assistant) => assistant.ok('save_task', { text: `Round ${round}` })),
    );
    expect(twin.kept.tokens.refresh_token).not.toBe(app.kept.tokens.refresh_token);
  }
  expect((await first.ok('list_tasks')).total).toBe(4);
});

test("an API key connects too, and the history gives the key's name only for what came this way", async () => {
  const guild = await service.guild();
  const task = await guild.newTask();
  await (await assistantOf(guild.owner)).ok('add_comment', { task: task.number, text: 'On it' });
  expect(await historyOf(guild, task.number)).toMatchObject([
    { source: 'API', appName: null },
    { source: 'MCP', appName: 'Test key' },
  ]);
  expect(service.logs).toContainEqual(
    expect.objectContaining({ route: '/mcp', operation: 'add_comment', userId: guild.owner.id }),
  );
});

describe('the endpoint', () => {
  const LIST = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const post = (caller, body = LIST, headers = {}) =>
    caller.post(`${service.url}/mcp`, body, { accept: 'application/json, text/event-stream', ...headers });

  test('tells a stranger where to begin', async () => {
    const challenge = `resource_metadata="${service.url}/.well-known/oauth-protected-resource/mcp", scope="read write"`;
    const [without, wrong] = [
      await post(service.anonymous),
      await post(service.anonymous.with({ key: 'wrong' })),
    ];
    expect([without.status, without.headers.get('www-authenticate')]).toEqual([401, `Bearer ${challenge}`]);
    expect([wrong.status, wrong.headers.get('www-authenticate')]).toEqual([
      401,
      `Bearer error="invalid_token", ${challenge}`,
    ]);
  });

  test("does not take a browser's cookie", async () => {
    const { url } = await service.operator.ok.post(`/users/${(await service.user()).id}/sign-in-link`);
    const session = browser(service, await useLink(service, url));
    expect((await session.get('/me')).status).toBe(200);
    expect((await post(session)).status).toBe(401);
  });

  test('takes a page only from an origin that it knows', async () => {
    const user = await service.user();
    const statusFrom = async (origin) => (await post(user, LIST, { origin })).status;
    expect(await statusFrom('https://elsewhere.example')).toBe(403);
    expect(await statusFrom('https://inspector.example')).toBe(200);
    expect(await statusFrom(service.url)).toBe(200);
  });

  test('keeps no session or stream, and refuses what is not a message', async () => {
    const user = await service.user();
    expect((await post(user)).headers.get('mcp-session-id')).toBeNull();
    expect((await user.get(`${service.url}/mcp`, undefined, { accept: 'text/event-stream' })).status).toBe(
      405,
    );
    for (const body of ['{"jsonrpc":', { hello: 1 }, [], Array(11).fill(LIST)])
      expect(await post(user, body)).toMatchObject({
        status: 400,
        body: { jsonrpc: '2.0', error: { message: expect.any(String) } },
      });
  });
});
