import fc from 'fast-check';
import { getNullableType, isInputObjectType, isListType, isNonNullType, typeFromAST } from 'graphql';
import { theSchema } from '../../src/app/graphql/schema';
import { description, withParameter } from './examples';
import { headerValues, numbers, pastLimits, segments, shapes, texts } from './junk-values';

// A place is where junk can go. It has a `name`; `junk`, which generates values; `past`, the values just past its
// published limits; and `put`, which makes the request that holds a value. A field of a REST call also has its
// `schemas`, and if it is a list a good `item`.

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

/** `within` holds the objects around it, so that one which holds itself is entered once. */
function* placesIn(described, example, name, put, within = []) {
  const schemas = alternativesOf(described).filter((schema) => !schema.enum);
  // Junk of the right type gets past the facade and reaches the rules, so there is more of it.
  const typed = schemas.flatMap(
    ({ type }) => ({ string: texts(example), number: numbers, integer: numbers })[type] ?? [],
  );
  const junk = fc.oneof(shapes, ...typed.map((arbitrary) => ({ arbitrary, weight: 2 })));
  const [only] = schemas.length === 1 ? schemas : [];
  const item = only?.items && (example?.[0] ?? standIn(only.items));
  yield { name, junk, past: pastLimits(only, item), put, schemas, item };

  for (const schema of schemas) {
    if (schema.items) yield* placesIn(schema.items, example?.[0], `${name}[]`, (junk) => put([junk]), within);
    if (within.includes(schema)) continue;
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      const others = typeof example === 'object' ? example : standIn(schema);
      const putField = (junk) => put({ ...others, [key]: junk });
      yield* placesIn(field, others[key], `${name}.${key}`, putField, [...within, schema]);
    }
  }
}

/** The places of a REST call, as the OpenAPI file describes it. */
export function* placesOf(route, call) {
  const { parameters = [], requestBody } = route.described;
  for (const name of route.parameters)
    yield { name, junk: segments(), past: [], put: (junk) => withParameter(route, call, name, junk) };
  for (const { name, in: where, schema } of parameters) {
    if (where === 'query') {
      const put = (junk) => ({ ...call, query: { ...call.query, [name]: junk } });
      // An empty parameter counts as none.
      const past = schema.type === 'array' ? [] : pastLimits(schema).filter((value) => value !== '');
      yield { name, junk: fc.oneof(texts(call.query[name]), numbers), past, put, schemas: [schema] };
    } else if (where === 'header' && name !== 'Idempotency-Key') {
      const put = (junk) => ({ ...call, headers: { ...call.headers, [name]: junk } });
      yield { name, junk: headerValues, past: [], put };
    }
  }
  const schema = requestBody?.content['application/json']?.schema;
  if (schema) yield* placesIn(schema, call.body, 'body', (body) => ({ ...call, body: JSON.stringify(body) }));
}

const BY_SCALAR = { Int: numbers, Float: numbers, Long: numbers, Boolean: fc.boolean(), JSON: shapes };

function standInOfType(declared) {
  const type = getNullableType(declared);
  if (isListType(type)) return [];
  if (!isInputObjectType(type))
    return type.getValues?.()[0].name ?? { Boolean: true }[type.name] ?? (BY_SCALAR[type.name] ? 1 : 'x');
  const required = Object.values(type.getFields()).filter((field) => isNonNullType(field.type));
  return Object.fromEntries(required.map((field) => [field.name, standInOfType(field.type)]));
}

function* placesOfType({ type: declared, extensions }, example, name, put, within = []) {
  const type = getNullableType(declared);
  const isLeaf = !isListType(type) && !isInputObjectType(type);
  const values = type.getValues
    ? fc.constantFrom(...type.getValues().map(({ name }) => name))
    : BY_SCALAR[type.name];
  const typed = isLeaf ? (values ?? texts(example)) : fc.constant(standInOfType(type));
  const junk = isNonNullType(declared) ? typed : fc.option(typed, { freq: 3 });
  const item = isListType(type) && (example?.[0] ?? standInOfType(type.ofType));
  yield { name, junk, past: pastLimits(extensions?.limits, item), put };

  if (isListType(type))
    yield* placesOfType({ type: type.ofType }, example?.[0], `${name}[]`, (junk) => put([junk]), within);
  if (!isInputObjectType(type) || within.includes(type)) return;
  const others = example ?? standInOfType(type);
  for (const [key, field] of Object.entries(type.getFields())) {
    const putField = (junk) => put({ ...others, [key]: junk });
    yield* placesOfType(field, others[key], `${name}.${key}`, putField, [...within, type]);
  }
}

/** The places of an operation's variables, where the facade's checks do not stand between junk and the rules. */
export function* placesInVariables({ document }, variables) {
  const { variableDefinitions } = document.definitions.find(({ kind }) => kind === 'OperationDefinition');
  for (const { variable, type } of variableDefinitions ?? []) {
    const name = variable.name.value;
    // Ids in paths reach the operation unchecked, and so have been tried.
    if (name === 'guildId' || name === 'projectId') continue;
    const put = (junk) => ({ ...variables, [name]: junk });
    yield* placesOfType({ type: typeFromAST(theSchema(), type) }, variables[name], `$${name}`, put);
  }
}
