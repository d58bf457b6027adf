import { z } from 'zod';
import { ERROR_STATUS } from '../src/platform/errors';
import { VERSION } from '../src/platform/package';
import { fullPath } from './facade';
import { MEDIA_TYPES } from './read-body';
import type { Route } from './route';
import { TAGS } from './tags';
import { IF_MATCH } from './versions';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const errorBody = z
  .object({
    statusCode: z.int(),
    code: z.enum(Object.keys(ERROR_STATUS)),
    message: z.string().describe('What was wrong, and what would be right.'),
    details: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
    permission: z.string().optional(),
    project_id: z.string().optional(),
    error: z.string().optional().describe("RFC 6749's name for an OAuth error."),
    error_description: z.string().optional(),
  })
  .meta({ id: 'Error' });

const fileForm = (others?: JsonSchema) => ({
  type: 'object',
  required: ['file'],
  properties: { file: { type: 'string', format: 'binary' }, ...others?.properties },
});

const IDEMPOTENCY_KEY =
  'For 24 hours, a repeat with the same key gets the first answer and has no further effect.';

/** Converts schemas, and collects those that have an id as components. */
class Schemas {
  readonly components: Record<string, JsonSchema> = {};

  convert(schema: z.ZodType): JsonSchema {
    const converted = z.toJSONSchema(z.object({ schema }), {
      target: 'openapi-3.0',
      io: 'input',
      override: ({ jsonSchema }) => {
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    });
    const { properties, definitions = {} } = JSON.parse(
      JSON.stringify(converted).replaceAll('"#/definitions/', '"#/components/schemas/'),
    ) as { properties: { schema: JsonSchema }; definitions?: Record<string, JsonSchema> };
    for (const [name, { id: _, ...definition }] of Object.entries(definitions))
      this.components[name] = definition;
    return properties.schema;
  }
}

/** A route's example holds text, as a query string does. */
const exampleOf = (text: string | undefined, schema: JsonSchema | boolean): unknown =>
  text && typeof schema === 'object' && schema.type !== 'string' ? JSON.parse(text) : text;

function parametersOf(route: Route, schemas: Schemas) {
  const text = { type: 'string' };
  const query = route.query ? schemas.convert(route.query) : {};
  const headers = {
    ...route.headers,
    ...(route.versioned && route.names?.expectedVersion && { 'If-Match': IF_MATCH }),
    ...(route.method !== 'GET' && { 'Idempotency-Key': IDEMPOTENCY_KEY }),
  };
  return [
    ...Object.entries(route.parameters).map(([name, description]) => ({
      name,
      in: 'path',
      description,
      required: true,
      schema: text,
    })),
    ...Object.entries(query.properties ?? {}).map(([name, schema]) => ({
      name,
      in: 'query',
      required: query.required?.includes(name),
      schema,
      example: exampleOf(route.example?.query?.[name], schema),
    })),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: 'header',
      description,
      schema: text,
    })),
  ];
}

function requestBodyOf(
  { method, body, accepts = body && ['json'], example, query, queryInForm, bodyIsOptional }: Route,
  schemas: Schemas,
) {
  if (!accepts) return undefined;
  const content = accepts.map((format) => [
    MEDIA_TYPES[format],
    format === 'multipart'
      ? { schema: fileForm(queryInForm && query ? schemas.convert(query) : undefined) }
      : { schema: body ? schemas.convert(body) : {}, example: example?.body },
  ]);
  // A deletion's body is optional where it only repeats the query string.
  const required = !bodyIsOptional && (method !== 'DELETE' || !query);
  return { required, content: Object.fromEntries(content) as object };
}

function responsesOf(route: Route, schemas: Schemas) {
  const responses: Record<string, { description: string; content?: object } | { $ref: string }> = {};
  const json = route.response && { [MEDIA_TYPES.json]: { schema: schemas.convert(route.response) } };
  responses[route.status] = { description: 'Success.', content: json };
  if (route.created) responses[201] = { description: 'It was made.', content: json };
  for (const [status, { description, type }] of Object.entries(route.replies ?? {})) {
    const alsoJson = Number(status) === route.status ? json : undefined;
    const content = type
      ? { ...alsoJson, [type]: { schema: { type: 'string', format: 'binary' } } }
      : alsoJson;
    responses[status] = { description, content };
  }
  if (route.method === 'GET' && route.path.includes('{guildId}')) {
    responses[304] ??= { description: 'Unchanged since the ETag in If-None-Match.' };
  }
  const errors = [
    '400',
    ...(route.public ? [] : ['401', '403']),
    ...(route.path.includes('{') ? ['404'] : []),
    'default',
  ];
  for (const status of errors) responses[status] = { $ref: '#/components/responses/Error' };
  return responses;
}

/** "List a project's tasks" is `list_projects_tasks`. Clients are generated from these, so summaries keep their words. */
const operationId = ({ summary }: Route) =>
  summary
    .toLowerCase()
    .replace(/'|\b(an?|the) /g, '')
    .replace(/\W+/g, '_');

const needsOf = ({ permission, alsoReads }: Route) =>
  [permission && `Needs the permission \`${permission}\`.`, alsoReads && 'Needs the scope `read` too.']
    .filter(Boolean)
    .join(' ') || undefined;

export function buildOpenApi(routes: Route[]): object {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    (paths[fullPath(route)] ??= {})[route.method.toLowerCase()] = {
      tags: [route.tag],
      operationId: operationId(route),
      summary: route.summary,
      description: needsOf(route),
      security: route.public === 'or signed in' ? [{ bearer: [] }, {}] : route.public ? [] : undefined,
      parameters: parametersOf(route, schemas),
      requestBody: requestBodyOf(route, schemas),
      responses: responsesOf(route, schemas),
    };
  }
  const error = {
    description: 'A refusal.',
    content: { [MEDIA_TYPES.json]: { schema: schemas.convert(errorBody) } },
  };
  return {
    openapi: '3.0.0',
    info: {
      title: 'Guildhall',
      version: VERSION,
      description: 'The REST API. Every route runs a GraphQL operation.',
    },
    servers: [{ url: '/' }],
    tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'An API key or an OAuth access token.' },
      },
      responses: { Error: error },
      schemas: schemas.components,
    },
  };
}
