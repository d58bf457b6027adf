// What would break a client that was written against an earlier OpenAPI file.

import UNPUBLISHED from './unpublished-limits.json';

const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems'];

/** A schema that holds itself is followed once. */
function resolved(document, node, within = []) {
  if (Array.isArray(node)) return node.map((item) => resolved(document, item, within));
  if (typeof node !== 'object' || node === null) return node;
  const { $ref, allOf, ...own } = node;
  if (within.includes($ref)) return own;
  const inside = $ref ? [...within, $ref] : within;
  const target = $ref
    ?.split('/')
    .slice(1)
    .reduce((parent, key) => parent[key], document);
  const parts = [target, ...(allOf ?? [])].map((part) => resolved(document, part, inside));
  const fields = Object.entries(own).map(([key, value]) => [key, resolved(document, value, inside)]);
  return Object.assign({}, ...parts, Object.fromEntries(fields));
}

const branchesOf = (schema) =>
  (schema.anyOf ?? schema.oneOf)?.map((branch) => ({ nullable: schema.nullable, ...branch })) ?? [schema];

/** A request's schema must accept all that it did. A response's must promise all that it did, but may gain enum values. */
function* schemaChanges(before, after, at, isRequest) {
  const [senders, receivers] = (isRequest ? [before, after] : [after, before]).map(branchesOf);
  if (senders.length > 1 || receivers.length > 1) {
    const fits = (sent, received) =>
      schemaChanges(...(isRequest ? [sent, received] : [received, sent]), at, isRequest).next().done;
    if (!senders.every((sent) => receivers.some((received) => fits(sent, received))))
      yield `${at} has other forms`;
    return;
  }
  const [[sent], [received]] = [senders, receivers];
  [before, after] = isRequest ? [sent, received] : [received, sent];
  if (
    received.type &&
    sent.type !== received.type &&
    !(sent.type === 'integer' && received.type === 'number')
  )
    return yield `${at} has another type`;
  if (received.type && sent.nullable && !received.nullable)
    yield `${at} ${isRequest ? 'no longer takes' : 'may now be'} null`;
  for (const key of ['format', 'pattern'])
    if (received[key] && received[key] !== sent[key]) yield `${at} has another ${key}`;
  if (after.enum && (before.enum?.some((value) => !after.enum.includes(value)) ?? isRequest))
    yield `${at} has lost values`;
  // The first release enforced limits that its file did not state. Stating them breaks nothing; tightening them would.
  const bounds = { ...before, ...UNPUBLISHED[at] };
  if (isRequest && LOWER_BOUNDS.some((key) => after[key] > (bounds[key] ?? -Infinity)))
    yield `${at} has a higher minimum`;
  if (isRequest && UPPER_BOUNDS.some((key) => after[key] < (bounds[key] ?? Infinity)))
    yield `${at} has a lower maximum`;

  for (const name of received.required ?? [])
    if (!sent.required?.includes(name) && (isRequest || after.properties?.[name]))
      yield `${at}.${name} is ${isRequest ? 'now required' : 'no longer always there'}`;
  for (const [name, property] of Object.entries(before.properties ?? {})) {
    if (after.properties?.[name])
      yield* schemaChanges(property, after.properties[name], `${at}.${name}`, isRequest);
    else yield `${at}.${name} is gone`;
  }
  for (const key of ['items', 'additionalProperties'])
    if (typeof before[key] === 'object')
      yield* schemaChanges(before[key], after[key] ?? {}, `${at}[]`, isRequest);
}

function* contentChanges(before, after, at, isRequest) {
  for (const [type, { schema = {} }] of Object.entries(before?.content ?? {})) {
    if (after?.content?.[type]) yield* schemaChanges(schema, after.content[type].schema ?? {}, at, isRequest);
    else yield `${at} is no longer ${type}`;
  }
}

function parametersAsObject({ parameters = [] }) {
  const nameOf = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    properties: Object.fromEntries(
      parameters.map((parameter) => [nameOf(parameter), parameter.schema ?? {}]),
    ),
    required: parameters.filter(({ required }) => required).map(nameOf),
  };
}

function* operationChanges(before, after, at) {
  if (!after) return yield `${at} is gone`;
  if (before.operationId !== after.operationId) yield `${at} has another operationId`;
  if (before.security?.length === 0 && after.security?.length !== 0) yield `${at} now needs a credential`;
  if (after.requestBody?.required && !before.requestBody?.required) yield `${at} now needs a body`;
  yield* schemaChanges(parametersAsObject(before), parametersAsObject(after), `${at} parameters`, true);
  yield* contentChanges(before.requestBody, after.requestBody, `${at} body`, true);
  for (const [status, response] of Object.entries(before.responses)) {
    if (after.responses[status])
      yield* contentChanges(response, after.responses[status], `${at} ${status}`, false);
    else if (status < '400') yield `${at} no longer answers ${status}`;
  }
}

export function breakingChanges(earlier, later) {
  const [before, after] = [earlier, later].map((document) => resolved(document, document.paths));
  return Object.entries(before).flatMap(([path, item]) =>
    Object.entries(item).flatMap(([method, operation]) => [
      ...operationChanges(operation, after[path]?.[method], `${method.toUpperCase()} ${path}`),
    ]),
  );
}
