import { readFileSync } from 'node:fs';
import { getNullableType, isInputObjectType, isListType, isNonNullType, typeFromAST } from 'graphql';
import { theSchema } from '../../src/app/graphql/schema';
import { withParameter } from './examples';

const cursor = (...parts) => Buffer.from(JSON.stringify(parts)).toString('base64url');

// prettier-ignore
const TEXTS = [
  '', ' ', 'a\0b', '\ud83d', 'a\r\nX-Test: 1', `'"\\%_?$1`, '{a,b}', '\u202e中文😀', '__proto__', 'constructor', 'default',
  'x'.repeat(1500), '0', '-1', '1e9', '99999999999999999999', 'NaN', '0000-00-00', '2027-02-30', '0001-01-01T00:00:00Z',
  '9999-12-31T23:59:59-23:59', '1000-01-01', '9998-12-31', '25:61', 'http://', 'a@', '00000000-0000-0000-0000-000000000000',
  'FFFFFFFF-FFFF-7FFF-BFFF-FFFFFFFFFFFF', cursor('\0'), cursor({}, 1), cursor('x', 1e99),
];
const NUMBERS = [0, -1, 0.5, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 53, 1e308, 5e-324];
const SHAPES = [
  null,
  true,
  7,
  'text',
  [],
  [null],
  [[]],
  {},
  { $ne: null },
  JSON.parse('{"__proto__":{"a":1}}'),
];
const SEGMENTS = [
  ...TEXTS.slice(1).map((text) => encodeURIComponent(text.toWellFormed())),
  '%',
  '%ff',
  '%2F',
];
const HEADERS = TEXTS.filter((text) => /^[ -~]*$/.test(text));

const description = JSON.parse(readFileSync('rest-facade/openapi.json', 'utf8'));

function alternativesOf(schema) {
  if (schema.$ref) return alternativesOf(description.components.schemas[schema.$ref.split('/').at(-1)]);
  return (schema.anyOf ?? schema.oneOf ?? schema.allOf)?.flatMap(alternativesOf) ?? [schema];
}

/** The least that passes for a value of the schema, so that junk beside it gets past the check of shapes. */
function standIn(described) {
  const [schema] = alternativesOf(described);
  if (schema.type !== 'object')
    return schema.enum?.[0] ?? { string: 'x', boolean: true, array: [] }[schema.type] ?? 1;
  return Object.fromEntries((schema.required ?? []).map((key) => [key, standIn(schema.properties[key])]));
}

/** Junk of the right type gets past the facade and reaches the rules, so it has a place of its own. */
function* placesIn(described, example, name, put) {
  yield { name, values: SHAPES, put };
  for (const schema of alternativesOf(described).filter((schema) => !schema.enum)) {
    if (schema.type === 'string') yield { name, values: TEXTS, put };
    if (schema.type === 'number' || schema.type === 'integer') yield { name, values: NUMBERS, put };
    if (schema.items) yield* placesIn(schema.items, example?.[0], `${name}[]`, (junk) => put([junk]));
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      const others = typeof example === 'object' ? example : standIn(schema);
      yield* placesIn(field, others[key], `${name}.${key}`, (junk) => put({ ...others, [key]: junk }));
    }
  }
}

/** Each place in a call where junk can go: its `name`, the `values` to try, and `put`, which makes the call. */
export function* placesOf(route, call) {
  const { parameters, requestBody } = description.paths[route.describedAs][route.method.toLowerCase()];
  for (const name of route.parameters)
    yield { name, values: SEGMENTS, put: (junk) => withParameter(route, call, name, junk) };
  for (const { name, in: where } of parameters) {
    if (where === 'query') {
      yield { name, values: TEXTS, put: (junk) => ({ ...call, query: { ...call.query, [name]: junk } }) };
    } else if (where === 'header' && name !== 'Idempotency-Key') {
      yield {
        name,
        values: HEADERS,
        put: (junk) => ({ ...call, headers: { ...call.headers, [name]: junk } }),
      };
    }
  }
  const schema = requestBody?.content['application/json']?.schema;
  if (schema) yield* placesIn(schema, call.body, 'body', (body) => ({ ...call, body: JSON.stringify(body) }));
}

const BY_SCALAR = { Int: NUMBERS, Float: NUMBERS, Long: NUMBERS, Boolean: [true, false] };

function* placesOfType(declared, example, name, put) {
  const type = getNullableType(declared);
  if (!isNonNullType(declared)) yield { name, values: [null], put };
  if (isListType(type)) {
    yield* placesOfType(type.ofType, example?.[0], `${name}[]`, (junk) => put([junk]));
  } else if (isInputObjectType(type)) {
    for (const [key, field] of Object.entries(type.getFields()))
      yield* placesOfType(field.type, example?.[key], `${name}.${key}`, (junk) =>
        put({ ...example, [key]: junk }),
      );
  } else {
    yield {
      name,
      values: type.getValues?.().map((value) => value.name) ?? BY_SCALAR[type.name] ?? TEXTS,
      put,
    };
  }
}

/** The same for an operation's variables, where the facade's checks do not stand between junk and the rules. */
export function* placesInVariables({ document }, variables) {
  const { variableDefinitions } = document.definitions.find(({ kind }) => kind === 'OperationDefinition');
  for (const { variable, type } of variableDefinitions ?? []) {
    const name = variable.name.value;
    // Ids in paths reach the operation unchecked, and so have been tried.
    if (name === 'guildId' || name === 'projectId') continue;
    yield* placesOfType(typeFromAST(theSchema(), type), variables[name], name, (junk) => ({
      ...variables,
      [name]: junk,
    }));
  }
}
