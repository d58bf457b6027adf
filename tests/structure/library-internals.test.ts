import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import express from 'express';
import { buildSchema, isInterfaceType, isObjectType, parse } from 'graphql';
import { compileQuery } from 'graphql-jit';
import { GRAPHQL_TRANSPORT_WS_PROTOCOL, makeServer } from 'graphql-ws';
import pg from 'pg';
import { Label } from '../../entities/label';
import { compiledBytes } from '../../src/app/graphql/compiler';
import { theSchema } from '../../src/app/graphql/schema';
import { directResolver } from '../../src/app/graphql/type-graphql-internals';
import { messageClassesOf } from '../../src/app/http/message-classes';
import { createOrm, declarationOf } from '../../src/platform/database/orm';
import { useService } from '../support/service';

const service = useService();

const read = (file) => readFileSync(file, 'utf8');
const readJson = (file) => JSON.parse(read(file));
const declaredIn = ({ dependencies, devDependencies }) => ({ ...dependencies, ...devDependencies });
const listed = [...read('docs/library-internals.md').matchAll(/^\| `(\S+)` +\| (\d\S+) +\| `(\S+)`/gm)].map(
  ([, library, version, file]) => ({ library, version, file }),
);

test.each(listed)(
  '$library is pinned at the version that $file was written for',
  ({ library, version, file }) => {
    expect({
      wanted: declaredIn(readJson('package.json'))[library],
      locked: declaredIn(readJson('package-lock.json').packages[''])[library],
      installed: readJson(`node_modules/${library}/package.json`).version,
    }).toEqual({ wanted: version, locked: version, installed: version });
    expect(read(file)).toMatch(new RegExp(`(from '|// .*)${library}`));
  },
);

test.each([
  [/getMetadataStorage/, 'type-graphql'],
  [/\b(MetadataStorage|AbstractSqlDriver|SqlSchemaGenerator)\b/, '@mikro-orm/postgresql'],
  [/\bconnection\.stream\b/, 'pg'],
  [/\bapp\.(request|response)\b/, 'express'],
  [/\bcompileQuery\b/, 'graphql-jit'],
  [/\bNODEFS\b/, '@electric-sql/pglite'],
])('%s is in the one file that is listed for %s', (pattern, name) => {
  const files = ['entities', 'schema', 'resolvers', 'rest-facade', 'src'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => path.posix.join(folder, ...file.split(path.sep))),
  );
  const users = files.filter((file) => file.endsWith('.ts') && pattern.test(read(file)));
  expect(users).toEqual([listed.find(({ library }) => library === name).file]);
});

test('Apollo leaves the parsing of a document to us', async () => {
  // Its own error would have a location.
  const { errors } = await service.anonymous.graphql(`${'\n'.repeat(3000)}{`);
  expect(errors).toEqual([
    { message: expect.stringContaining('Syntax'), extensions: { code: 'VALIDATION_FAILED' } },
  ]);
});

const aliased = (selection) => Array.from({ length: 30 }, (_, n) => `a${n}: ${selection}`).join(' ');
const onTasks = (selection) => `{ guild(id: 1) { tasks { nodes { ${selection} } } } }`;

test.each([
  ['plain fields', onTasks(aliased('text'))],
  ['resolved fields', onTasks(aliased('labels { id }'))],
  ['interfaces', onTasks(aliased('assignees { id name }'))],
  ['a long alias', onTasks(`${'a'.repeat(2000)}: project { ${aliased('name')} }`)],
  ['conditions', `query ($if: Boolean!) ${onTasks(`... @include(if: $if) { ${aliased('text')} }`)}`],
])('graphql-jit writes no more code for %s than half of what is allowed for', (_, query) => {
  const document = parse(query);
  const compiled = compileQuery(theSchema(), document, undefined, { debug: true });
  const [, code] = Object.entries(compiled).find(([key]) => key.endsWith('compilation'));
  expect(code.length).toBeLessThan(compiledBytes(document, document.definitions[0]) / 2);
});

test('graphql-ws calls onSubscribe at once, and handles the message until its subscription ends', async () => {
  let handle, end;
  const ended = new Promise((resolve) => (end = resolve));
  const events = [];
  const protocol = makeServer({
    schema: buildSchema('type Query { a: Int } type Subscription { a: Int }'),
    onSubscribe: () => void events.push('subscribing'),
    subscribe: () => ({ [Symbol.asyncIterator]: () => ({ next: () => ended }) }),
  });
  protocol.opened({
    protocol: GRAPHQL_TRANSPORT_WS_PROTOCOL,
    send() {},
    close() {},
    onMessage: (each) => (handle = each),
  });
  await handle('{"type":"connection_init"}');
  const handled = handle('{"type":"subscribe","id":"1","payload":{"query":"subscription { a }"}}').then(() =>
    events.push('handled'),
  );
  events.push('handed over');
  await new Promise(setImmediate);
  events.push('ending');
  end({ done: true });
  await handled;
  expect(events).toEqual(['subscribing', 'handed over', 'ending', 'handled']);
});

test("TypeGraphQL's metadata gives every resolver its parameters, and every interface its type at once", () => {
  const types = Object.values(theSchema().getTypeMap());
  const fields = types.filter(isObjectType).flatMap((type) => Object.values(type.getFields()));
  const resolved = fields.filter(({ extensions }) => extensions.method);
  expect(resolved.length).toBeGreaterThan(200);
  expect(resolved.filter((field) => !directResolver(field))).toEqual([]);
  expect(types.filter(isInterfaceType).map((type) => typeof type.resolveType({}))).not.toContain('object');
});

test('the ORM sends through our pool, and its decorators declare what it discovers', async () => {
  const sent = [];
  const orm = createOrm({ send: async (text) => (sent.push(text), { rows: [], rowCount: 0 }) });
  await orm.em.fork().find(Label, { name: "O'Brien" });
  expect(sent).toEqual([expect.stringMatching(/from "labels".*'O''Brien'/)]);
  const { tableName, properties } = declarationOf(Label);
  expect([tableName, properties.name.type]).toEqual([orm.getMetadata(Label).tableName, 'text']);
});

test("a pg client's socket is its connection's stream", () => {
  const stream = { made: 'by the test' };
  expect(new pg.Client({ stream: () => stream }).connection.stream).toBe(stream);
});

test('Express finds its prototypes on a request and a response, and swaps neither', async () => {
  const app = express();
  let born;
  const prototypesOf = (...messages) => messages.map(Object.getPrototypeOf);
  app.use((request, response) =>
    response.json(prototypesOf(request, response).map((each, at) => each === born[at])),
  );
  const server = createServer(messageClassesOf(app), (request, response) => {
    born = prototypesOf(request, response);
    app(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const answer = await (await fetch(`http://127.0.0.1:${server.address().port}`)).json();
  server.close().closeAllConnections();
  expect(answer).toEqual([true, true]);
});

test('Nodemailer leaves a long link whole in the outbox', async () => {
  const link = `https://example.test/?token=${'x'.repeat(100)}`;
  await service.services.mailer.send({
    to: 'reader@example.test',
    subject: 'Grüße',
    text: `Grüße\n${link}\n`,
  });
  const outbox = path.join(service.storage.env.DATA_DIR, 'outbox');
  expect(readdirSync(outbox).map((file) => read(path.join(outbox, file)))).toEqual([
    expect.stringContaining(link),
  ]);
});
