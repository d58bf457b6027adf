import { readFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';
import { migrationDigests } from './migration-digests';
import { breakingChanges } from './openapi-changes';

const schemaIn = (file) => buildSchema(readFileSync(file, 'utf8'));
const jsonIn = (file) => JSON.parse(readFileSync(file, 'utf8'));

test('the GraphQL schema breaks no client of its baseline', () => {
  const baseline = schemaIn('tests/promises/baseline/schema.graphql');
  expect(findBreakingChanges(baseline, schemaIn('schema/schema.graphql'))).toEqual([]);
});

test('the OpenAPI file breaks no client of its baseline', () => {
  const baseline = jsonIn('tests/promises/baseline/openapi.json');
  expect(breakingChanges(baseline, jsonIn('rest-facade/openapi.json'))).toEqual([]);
});

test('no migration of the baseline is edited or gone', () => {
  expect(migrationDigests()).toMatchObject(jsonIn('tests/promises/baseline/migrations.json'));
});

describe('a change to an OpenAPI file', () => {
  function after(change) {
    const object = (properties) => ({ type: 'object', properties, required: ['name'] });
    const json = (schema) => ({ content: { 'application/json': { schema } } });
    const describeApi = () => {
      const sent = object({
        name: { type: 'string', maxLength: 200 },
        size: { enum: ['s', 'm'] },
        due: { anyOf: [{ type: 'string' }, { type: 'integer' }], nullable: true },
      });
      const thing = object({ name: { type: 'string' }, tags: { type: 'array', items: { type: 'string' } } });
      const post = {
        security: [],
        parameters: [{ in: 'query', name: 'dry', schema: { type: 'boolean' } }],
        requestBody: json(sent),
        responses: { 200: json({ $ref: '#/components/Thing' }) },
      };
      return { sent, thing, post, paths: { '/things': { post } }, components: { Thing: thing } };
    };
    const changed = describeApi();
    change(changed);
    return breakingChanges(describeApi(), changed);
  }

  test.each([
    ['is gone', ({ paths }) => delete paths['/things']],
    ['now needs a credential', ({ post }) => delete post.security],
    ['no longer answers 200', ({ post }) => (post.responses = { 201: post.responses[200] })],
    ['parameters.query.dry is now required', ({ post }) => (post.parameters[0].required = true)],
    ['body.size is now required', ({ sent }) => sent.required.push('size')],
    ['body.size has lost values', ({ sent }) => sent.properties.size.enum.pop()],
    ['body.name has a lower maximum', ({ sent }) => (sent.properties.name.maxLength = 100)],
    ['body.due has other forms', ({ sent }) => sent.properties.due.anyOf.pop()],
    ['200.name is gone', ({ thing }) => delete thing.properties.name],
    ['200.name is no longer always there', ({ thing }) => thing.required.pop()],
    ['200.name may now be null', ({ thing }) => (thing.properties.name.nullable = true)],
    ['200.tags[] has another type', ({ thing }) => (thing.properties.tags.items.type = 'integer')],
  ])('is breaking if an operation %s', (message, change) => {
    expect(after(change)).toEqual([`POST /things ${message}`]);
  });

  test('is not breaking if it only adds or loosens', () => {
    const changes = after(({ sent, thing, post, paths }) => {
      paths['/others'] = { post };
      sent.required.pop();
      sent.properties.size.enum.push('l');
      sent.properties.due.anyOf.push({ type: 'boolean' });
      sent.properties.name.maxLength = 300;
      thing.properties.id = { type: 'string' };
      thing.required.push('id', 'tags');
    });
    expect(changes).toEqual([]);
  });
});
