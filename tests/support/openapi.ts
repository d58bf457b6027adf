import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import createRouter from 'find-my-way';

/** Clients must expect more fields in future; our own answers must hold none that the file does not describe. */
const close = (_, value) =>
  value?.properties && value.type === 'object' && !('additionalProperties' in value)
    ? { ...value, additionalProperties: false }
    : value;

const description = JSON.parse(readFileSync('rest-facade/openapi.json', 'utf8'), close);
const ajv = addFormats(new Ajv({ strict: false }));
const router = createRouter({ ignoreTrailingSlash: true, maxParamLength: 2000 });
for (const [path, item] of Object.entries(description.paths)) {
  for (const [method, operation] of Object.entries(item)) {
    router.on(method.toUpperCase(), path.replace(/\{(\w+)\}/g, ':$1'), () => {}, operation);
  }
}

const validators = new Map();

/** Throws unless the committed OpenAPI file describes this answer. */
export function checkAnswer(method, url, { status, body, headers }) {
  const operation = router.find(method, new URL(url).pathname)?.store;
  if (!operation) return;
  const fail = (why) => {
    throw new Error(
      `${operation.operationId} answered ${status} ${JSON.stringify(body)?.slice(0, 500)}: ${why}`,
    );
  };
  if (status === 500) fail('no input may give that');

  const response = status >= 400 ? description.components.responses.Error : operation.responses[status];
  if (!response) fail('that status is not described');
  if (status >= 400 && operation.responses[status]?.description) return;
  const type = headers.get('content-type')?.split(';')[0];
  if (!response.content) return;
  const content = response.content[type] ?? response.content['*/*'];
  if (!content) fail(`the type ${type} is not described`);
  if (content.schema.format === 'binary') return;

  if (!validators.has(content))
    validators.set(content, ajv.compile({ ...content.schema, components: description.components }));
  const validate = validators.get(content);
  if (!validate(body)) fail(JSON.stringify(validate.errors));
}
