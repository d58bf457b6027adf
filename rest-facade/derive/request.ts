import {
  type DocumentNode,
  getNamedType,
  getNullableType,
  type GraphQLArgument,
  type GraphQLSchema,
  isInputObjectType,
  isNonNullType,
} from 'graphql';
import { z } from 'zod';
import { Upload } from '../../src/platform/files/upload';
import { validate } from '../../src/platform/validation';
import { type Call, type DeclaredRoute, parametersIn } from '../route';
import { snakeCase, subjectOf } from '../wire/names';
import { PAGING } from '../wire/paging';
import { clearable } from '../wire/types';
import { listedIn, variablesIn } from './document';
import { documented, type Input, limitsOf, queryRule, valueRule } from './rules';

/** A field of the request, and where in the variables its value goes. */
interface Slot {
  name: string;
  input: Input;
  /** The variable that `input` is a field of, unless it is one itself. */
  inside?: string;
  key: string;
}

function ruleOf({ name, input }: Slot, route: DeclaredRoute, isInQuery: boolean): z.ZodType {
  const own = route.reads?.[name];
  if (own) return documented(own, input).meta(own.meta() ?? {});
  const paging = isInQuery && PAGING[input.name];
  if (paging) return paging.rule;
  const value = isInQuery ? queryRule(input, route.repeats) : valueRule(input, route.names);
  if (isNonNullType(input.type) || route.required?.includes(name)) return documented(value, input);
  return documented(limitsOf(input).nullable && !isInQuery ? clearable(value) : value.optional(), input);
}

/** An input's optional field is closed to REST unless the answer shows it or the route lists it. */
function slotsOf(
  variable: string,
  argument: GraphQLArgument,
  route: DeclaredRoute,
  shown: Map<string, string>,
) {
  const slots = (input: Input, key: string, inside?: string, usual = snakeCase(key)): Slot[] =>
    (route.aliases?.[key] ?? [route.names?.[key] ?? usual]).map((name) => ({ name, input, key, inside }));
  const type = getNullableType(argument.type);
  if (!isInputObjectType(type)) return slots(argument, variable, undefined, PAGING[variable]?.name);
  return Object.values(type.getFields()).flatMap((field) => {
    const shownAs = variable === 'input' ? shown.get(field.name) : undefined;
    const isListed = listedIn(route).includes(field.name) || !!route.reads?.[snakeCase(field.name)];
    const isOpen = shownAs ?? (isListed || isNonNullType(field.type));
    return isOpen ? slots(field, field.name, variable, shownAs) : [];
  });
}

function meaningOf(parameter: string, argument: GraphQLArgument | undefined): string | undefined {
  if (parameter === 'projectId') return "The project's id, or `default`.";
  return parameter.endsWith('Id') && parameter !== 'externalId'
    ? `The ${subjectOf(parameter)}'s id.`
    : (argument?.description ?? undefined);
}

function uploadWithFields(request: Call['request'], slots: Slot[], rules: z.ZodRawShape): Upload {
  return new Upload(request, Object.keys(rules), (fields) => {
    // A browser's form sends the fields that were left empty too.
    const sent = validate(z.object(rules), Object.fromEntries([...fields].filter(([, text]) => text !== '')));
    return Object.fromEntries(
      slots.filter(({ name }) => name in sent).map(({ key, name }) => [key, sent[name]]),
    );
  });
}

/** A route's query string and body, from its document's variables. `shown` gives the answer's names for its fields. */
export function requestOf(
  schema: GraphQLSchema,
  route: DeclaredRoute,
  document: DocumentNode,
  shown = new Map<string, string>(),
) {
  const variables = variablesIn(schema, document);
  const parameters = parametersIn(route.path);
  const supplied = Object.entries(route.variables ?? {});
  const upload = [...variables].find(([, { type }]) => getNamedType(type).name === 'Upload')?.[0];
  if (upload)
    supplied.push([
      upload,
      ({ request }) => (route.queryInForm ? uploadWithFields(request, slots, query) : new Upload(request)),
    ]);

  const taken = [...parameters, ...supplied.map(([name]) => name)];
  const open = [...variables].filter(([name]) => !taken.includes(name));
  const objects = open
    .filter(([, { type }]) => isInputObjectType(getNullableType(type)))
    .map(([name]) => name);
  const slots = open.flatMap(([name, argument]) => slotsOf(name, argument, route, shown));
  const unknown = [...listedIn(route), ...Object.keys(route.aliases ?? {})].find(
    (name) => !slots.some(({ key }) => key === name),
  );
  if (unknown) throw new Error(`No argument or input field is named ${unknown}.`);

  const query: Record<string, z.ZodType> = {};
  const body: Record<string, z.ZodType> = {};
  for (const slot of slots) {
    const isInQuery = route.method === 'GET' || !!route.query?.includes(slot.key);
    (isInQuery ? query : body)[slot.name] = ruleOf(slot, route, isInQuery);
    if (isInQuery && Array.isArray(route.body) && route.body.includes(slot.key))
      body[slot.name] = ruleOf(slot, route, false);
  }
  for (const [name, rule] of Object.entries(route.reads ?? {}))
    if (!(name in query || name in body)) (route.method === 'GET' ? query : body)[name] = rule;
  const absent = route.required?.find((name) => !(name in query || name in body));
  if (absent) throw new Error(`The request has no field ${absent} to require.`);
  const objectOf = (shape: z.ZodRawShape) => (Object.keys(shape).length > 0 ? z.object(shape) : undefined);
  const renamed = slots
    .filter(({ key }) => !route.aliases?.[key])
    .map(({ key, name }) => [key, name] as const);

  return {
    parameters: Object.fromEntries(parameters.map((name) => [name, meaningOf(name, variables.get(name))])),
    query: objectOf(query),
    body: route.body instanceof z.ZodType ? (route.body as z.ZodType<object>) : objectOf(body),
    accepts: upload ? ['multipart' as const] : route.accepts,
    names: { ...Object.fromEntries(renamed), ...route.names },
    // To GraphQL's compiled variables a key without a value would be a null, which clears a field.
    variables(call: Call) {
      const values: Record<string, unknown> = { ...call.path };
      for (const name of objects) values[name] = {};
      for (const { name, inside, key } of slots) {
        const value = call.fields[name];
        if (value !== undefined) ((inside ? values[inside] : values) as typeof values)[key] = value;
      }
      for (const [name, supply] of supplied) {
        const value = supply(call);
        if (value !== undefined) values[name] = value;
      }
      return values;
    },
  };
}
