import {
  getNamedType,
  getNullableType,
  type GraphQLArgument,
  type GraphQLInputField,
  type GraphQLInputObjectType,
  type GraphQLInputType,
  GraphQLID,
  GraphQLString,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
} from 'graphql';
import { z } from 'zod';
import { parseJson } from '../../src/platform/json';
import { listOf } from '../../src/platform/validation';
import { snakeCase } from '../wire/names';
import { clearable, SHORTHANDS, spellingOf } from '../wire/types';

// How a request spells a value of an input's type.

export type Input = GraphQLArgument | GraphQLInputField;

/** REST names by GraphQL name, where they are not the same in snake case. */
type Names = Record<string, string>;

/** What the input's rule in the schema allows, in JSON Schema's words. */
export const limitsOf = ({ extensions }: Input) =>
  (extensions.limits ?? {}) as { nullable?: boolean; maxItems?: number };

/** Limits are published here and enforced by the operation, which checks permissions first. */
export function documented(rule: z.ZodType, input: Input): z.ZodType {
  const { nullable: _, maxItems: _checkedByTheList, ...limits } = limitsOf(input);
  const type = getNamedType(input.type);
  const spelt = isLeafType(type) ? spellingOf(type).in.description : undefined;
  return rule.meta({ ...limits, description: [input.description, spelt].filter(Boolean).join(' ') });
}

export function valueRule(input: Input, names: Names = {}, type: GraphQLInputType = input.type): z.ZodType {
  const given = getNullableType(type);
  if (isInputObjectType(given)) return nestsItself(given) ? nestingRule(given) : objectRule(given, names);
  if (!isListType(given)) return spellingOf(given).in;
  const [item, { maxItems }] = [valueRule(input, names, given.ofType), limitsOf(input)];
  return maxItems ? listOf(item, maxItems) : z.array(item);
}

/** The operation itself reads `""` for text. */
function optionalRule(field: Input, names: Names): z.ZodType {
  const isText = [GraphQLID, GraphQLString].some((type) => type === field.type);
  const rule = valueRule(field, names);
  // OpenAPI 3.0 cannot say that a reference may be null.
  if (isInputObjectType(field.type) && nestsItself(field.type)) return rule.optional();
  return limitsOf(field).nullable && !isText ? clearable(rule) : rule.nullish();
}

function objectRule(type: GraphQLInputObjectType, names: Names = {}): z.ZodType {
  const shorthand = SHORTHANDS[type.name];
  const fields = Object.values(type.getFields()).map((field) => {
    const isRequired = isNonNullType(field.type) || field.name === shorthand?.field;
    const rule = isRequired ? valueRule(field, names) : optionalRule(field, names);
    return {
      key: field.name,
      name: names[field.name] ?? snakeCase(field.name),
      rule: documented(rule, field),
    };
  });
  const shape = Object.fromEntries(fields.map(({ name, rule }) => [name, rule]));
  // A condition that was misspelt and passed over would widen a filter without a word.
  const object = (nestsItself(type) ? z.strictObject(shape) : z.object(shape)).transform((sent) =>
    Object.fromEntries(fields.filter(({ name }) => name in sent).map(({ key, name }) => [key, sent[name]])),
  );
  if (!shorthand) return object;
  const text = documented(z.string(), type.getFields()[shorthand.field] as Input);
  return z.union([text.transform((value) => ({ [shorthand.field]: value })), object], shorthand.error);
}

const nestsItself = (type: GraphQLInputObjectType) =>
  Object.values(type.getFields()).some((field) => getNamedType(field.type) === type);

/** Keeps the check's own recursion short. The operation has a lower limit, and names it. */
const MAX_DEPTH = 16;

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));

const nesting = new Map<GraphQLInputObjectType, z.ZodType>();

function nestingRule(type: GraphQLInputObjectType): z.ZodType {
  const rule = nesting.get(type) ?? z.lazy(() => objectRule(type)).meta({ id: type.name });
  nesting.set(type, rule);
  return z.preprocess((value, check) => {
    if (isDeeperThan(MAX_DEPTH, value)) check.addIssue('is nested too deeply');
    return value;
  }, rule);
}

/** In a query string an object is written as JSON, and so is a list of them. */
const inJson = (input: Input) =>
  z
    .string('must be given once, as JSON')
    .transform((text, check): unknown => {
      try {
        return parseJson(text);
      } catch (error) {
        check.addIssue((error as Error).message);
        return z.NEVER;
      }
    })
    .pipe(valueRule(input));

/** Unless it `repeats`, a query string gives one value, also where the operation takes a list. */
export function queryRule(input: Input, repeats = false): z.ZodType {
  const type = getNamedType(input.type);
  if (!isLeafType(type)) return inJson(input);
  const { in: inBody, inQuery = inBody } = spellingOf(type);
  if (!isListType(getNullableType(input.type))) return inQuery;
  return repeats
    ? z.preprocess((given) => [given].flat(), z.array(inQuery))
    : inQuery.transform((value) => [value]);
}
