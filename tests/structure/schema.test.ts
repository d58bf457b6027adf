import { execFileSync } from 'node:child_process';
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  getIntrospectionQuery,
  isIntrospectionType,
  validateSchema,
} from 'graphql';
import { SANDBOX_EXAMPLE } from '../../src/app/graphql/apollo';
import { needsOf, theSchema } from '../../src/app/graphql/schema';
import { useService } from '../support/service';

const service = useService();
const schema = theSchema();
const ownTypes = Object.values(schema.getTypeMap()).filter((type) => !isIntrospectionType(type));
const fieldsOf = (type) => Object.values(type.getFields?.() ?? {});

describe('the GraphQL schema', () => {
  test('is valid, and can be introspected without a credential', async () => {
    expect(validateSchema(schema)).toEqual([]);
    const served = buildClientSchema(await service.anonymous.ok.graphql(getIntrospectionQuery()));
    expect(findBreakingChanges(schema, served)).toEqual([]);
  });

  test.each([
    ['Query', ['read', 'public']],
    ['Subscription', ['read']],
    ['Mutation', ['read', 'write', 'delete', 'credential', 'public']],
  ])('declares a scope on each field of %s, or that it is public', (root, allowed) => {
    const undeclared = fieldsOf(schema.getType(root)).filter((field) => !allowed.includes(needsOf(field)));
    expect(undeclared.map(({ name }) => name)).toEqual([]);
  });

  test('asks for the scope delete wherever a mutation is named for deleting', () => {
    const deleting = fieldsOf(schema.getMutationType()).filter(({ name }) => /Delete$/.test(name));
    expect(deleting.length).toBeGreaterThan(5);
    expect(deleting.filter((field) => needsOf(field) !== 'delete').map(({ name }) => name)).toEqual([]);
  });

  test('describes every type, field and argument', () => {
    const parts = ownTypes.flatMap((type) => [
      ...(/^(Query|Mutation|Subscription)$/.test(type.name) ? [] : [[type.name, type]]),
      ...fieldsOf(type).flatMap((field) => [
        [`${type.name}.${field.name}`, field],
        ...(field.args ?? []).map((arg) => [`${type.name}.${field.name}(${arg.name})`, arg]),
      ]),
    ]);
    expect(parts.filter(([, part]) => !part.description?.trim()).map(([name]) => name)).toEqual([]);
  });

  test('keeps the names that clients are promised', () => {
    const promised = buildSchema(`
      type Query { viewer: User!  guild(id: ID!): Guild }
      type Guild { id: ID!  cursor: String!  project(id: ID!): Project  changes(after: String, first: Int): ChangeConnection! }
      type Project { id: ID!  name: String!  tasks(first: Int, after: String): TaskConnection! }
      type Task { id: ID!  number: Int!  text: String!  position: String!  project: Project!  labels: [Label!]!  blockedBy: [Task!]! }
      type Subscription { changes(guildId: ID!, projectId: ID, after: String): Change! }
      type Change { cursor: String!  type: String!  entityId: ID!  projectId: ID  actorId: ID  at: DateTime!  task: Task }
      type TaskConnection { nodes: [Task!]!  totalCount: Int! }
      type ChangeConnection { nodes: [Change!]!  totalCount: Int! }
      type User { id: ID! }
      type Label { id: ID! }
      scalar DateTime
    `);
    expect(findBreakingChanges(promised, schema)).toEqual([]);
  });

  test('opens Sandbox on an example that works', async () => {
    const page = await service.anonymous.get(`${service.url}/graphql`, undefined, { accept: 'text/html' });
    expect(page.body).toContain('MyBoards');
    const { viewer } = await service.operator.ok.graphql(SANDBOX_EXAMPLE);
    expect(viewer.guilds[0].tasks.nodes.length).toBeGreaterThan(0);
  });
});

describe('the OpenAPI file', () => {
  let served;
  beforeAll(async () => (served = await service.anonymous.ok.get(`${service.url}/openapi.json`)));

  /** Runs in a process of its own, since Jest cannot load these libraries' ES modules. */
  const runModule = (source, file) =>
    execFileSync(process.execPath, ['--input-type=module', '-e', source], {
      input: JSON.stringify(file),
      encoding: 'utf8',
    });

  test('is valid OpenAPI 3.0.0', () => {
    const validate = `
      import { json } from 'node:stream/consumers';
      import parser from '@apidevtools/swagger-parser';
      console.log((await parser.validate(await json(process.stdin), { resolve: { external: false } })).openapi);`;
    expect(runModule(validate, served)).toBe('3.0.0\n');
  });

  test("has no error under Redocly's recommended rules, and describes its tags and path parameters", () => {
    const lint = `
      import { text } from 'node:stream/consumers';
      import { createConfig, lintFromString } from '@redocly/openapi-core';
      const rules = { 'tag-description': 'error', 'operation-tag-defined': 'error', 'no-invalid-parameter-examples': 'error' };
      const config = await createConfig({ extends: ['recommended'], rules });
      const problems = await lintFromString({ source: await text(process.stdin), config });
      const errors = problems.filter(({ severity }) => severity === 'error');
      console.log(JSON.stringify(errors.map(({ message, location }) => location[0].pointer + ': ' + message)));`;
    const errorsIn = (file) => JSON.parse(runModule(lint, file));
    expect(errorsIn(served)).toEqual([]);
    expect(errorsIn({ ...served, paths: {}, tags: [{ name: 'Bare' }] })).toEqual([
      expect.stringContaining('#/tags/0'),
    ]);

    const inPaths = Object.values(served.paths)
      .flatMap((item) => Object.values(item).flatMap(({ parameters }) => parameters))
      .filter((parameter) => parameter.in === 'path');
    expect(inPaths.length).toBeGreaterThan(100);
    expect(inPaths.filter(({ description }) => !description)).toEqual([]);
  });

  test('is browsable at /docs, with all that the page loads served from here', async () => {
    const page = await service.anonymous.ok.get(`${service.url}/docs`);
    const urls = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(
      ([, url]) => new URL(url, `${service.url}/docs`),
    );
    const loaded = await Promise.all(
      urls.filter(({ origin }) => origin === service.url).map(({ href }) => service.anonymous.ok.get(href)),
    );

    expect(urls.filter(({ protocol }) => protocol !== 'data:')).toHaveLength(loaded.length);
    expect([page, ...loaded].join()).toMatch(/url: ?['"][./]*openapi\.json/);
  });

  test('gives each operation an id of its own', () => {
    const ids = Object.values(served.paths).flatMap((item) =>
      Object.values(item).map((each) => each.operationId),
    );
    expect(ids.filter((id, index) => !/^[a-z]\w+$/.test(id) || ids.indexOf(id) !== index)).toEqual([]);
  });
});

test('a board takes as many statements with 60 tasks as with 3', async () => {
  const BOARD = `query ($id: ID!) { guild(id: $id) { cursor project(id: "default") { tasks {
    totalCount countsByColumn { count }
    nodes {
      column { name } project { name } milestone { name taskCount } labels { name } creator { name }
      assignees { name } watchers { name } blockedBy { number labels { name } } blocks { number }
      comments(first: 5) { nodes { text author { name } } } history(last: 5) { totalCount nodes { type } }
    }
  } } } }`;
  const guild = await service.guild();
  const { owner } = guild;
  const { id: milestone_id } = await owner.ok.post(`${guild.path}/projects/default/milestones`, {
    name: 'Beta',
    due_date: '2027-06-30',
  });
  let previous;
  async function addTasks(count) {
    for (let index = 0; index < count; index++) {
      const label = await owner.ok.post(`${guild.path}/labels`, { name: `Label ${previous?.number}` });
      previous = await guild.newTask({
        milestone_id,
        label_ids: [label.id],
        assigned_user_ids: [owner.id],
        watchers_user_ids: [owner.id],
        dependencies: previous && [previous.id],
      });
      await owner.ok.post(`${guild.tasks}/${previous.id}/comments`, { text: 'Noted.' });
    }
  }
  // Background polls can only add to a count, so the least of a few is the query's own. The alias defeats any cache.
  let reads = 0;
  async function statements() {
    await service.settle();
    const counts = [];
    for (let run = 0; run < 4; run++) {
      const query = BOARD.replace('cursor', `read${reads++}: cursor`);
      counts.push(await service.readsOf(guild, () => owner.ok.graphql(query, { id: guild.id })));
    }
    return Math.min(...counts);
  }

  await addTasks(3);
  const few = await statements();
  await addTasks(57);
  expect(few).toBeGreaterThan(1);
  expect(await statements()).toBeLessThanOrEqual(few);
});
