import {
  getNullableType,
  GraphQLID,
  type GraphQLType,
  isInputObjectType,
  isListType,
  type OperationDefinitionNode,
  typeFromAST,
} from 'graphql';
import { invalid } from '../../platform/errors';
import { flawIn } from '../../platform/validation';
import { theSchema } from './schema';

export type Variables = Record<string, unknown>;

const MAX_DEPTH = 20;
const MAX_VALUES = 100_000;

const fieldAt = (path: (string | number)[]) =>
  path.filter((part, i) => i > 0 || !/^(input|filter|match)$/.test(String(part))).join('.');

/** Refuses text that the database could not take. */
export function checkText(text: string, path: (string | number)[]): void {
  const flaw = flawIn(text);
  if (flaw) throw invalid(fieldAt(path), flaw);
}

const mayBeRounded = (value: unknown) =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** A chat platform's id sent as a JSON number is rounded on the way, and would then name someone else's record. */
function refuseRoundedIds(declared: GraphQLType | undefined, value: unknown, path: string[]): void {
  const type = getNullableType(declared);
  if (type === GraphQLID && mayBeRounded(value))
    throw invalid(fieldAt(path), 'must be a string: as a number, an ID this large may have lost digits');
  if (isListType(type)) for (const item of [value].flat()) refuseRoundedIds(type.ofType, item, path);
  else if (isInputObjectType(type))
    for (const [key, inner] of Object.entries(value ?? {}))
      refuseRoundedIds(type.getFields()[key]?.type, inner, [...path, key]);
}

/** The checks that GraphQL's own coercion does not make. They also bound its work. */
export function checkVariables(
  variables: Variables,
  { variableDefinitions = [] }: OperationDefinitionNode,
): void {
  const path: (string | number)[] = [];
  const seen = { values: 0, largeNumber: false };

  function walk(value: unknown): void {
    if (++seen.values > MAX_VALUES) throw invalid('variables', `may hold ${MAX_VALUES} values`);
    if (path.length > MAX_DEPTH) throw invalid(fieldAt(path), 'is nested too deeply');
    if (typeof value === 'string') return checkText(value, path);
    seen.largeNumber ||= mayBeRounded(value);
    if (typeof value !== 'object' || value === null) return;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      path.push(key);
      walk((value as Variables)[key]);
      path.pop();
    }
  }

  walk(variables);
  if (!seen.largeNumber) return;
  for (const { variable, type } of variableDefinitions) {
    const name = variable.name.value;
    refuseRoundedIds(typeFromAST(theSchema(), type), variables[name], [name]);
  }
}
