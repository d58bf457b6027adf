import { isDeepStrictEqual } from 'node:util';
import { Float, ID, Int } from 'type-graphql';
import { z } from 'zod';
import { validate } from '../src/platform/validation';
import { limitsOf } from './input-limits';
import { id } from './rules';
import { DateOrDateTime, DateTime } from './scalars';

// An input class is the only declaration of an input: its fields give the GraphQL type, the check and the limits.

type InputClass<T> = abstract new () => T;

/** An input as it arrives. Its values are of no use to a command until `validateInput` has passed them. */
export type Unchecked<T> = { [K in keyof T]: unknown };

interface Declared {
  rule?: z.ZodType;
  isOptional: boolean;
  type: () => unknown;
  /** Declares the same field on another class's prototype. */
  declareOn: (prototype: object) => void;
}

const declared = new Map<unknown, Record<string, Declared>>();
const enumRules = new Map<unknown, z.ZodType>();
const shapes = new Map<unknown, z.ZodObject>();

export function declareField(owner: unknown, name: string, field: Declared): void {
  const inherited = declaredIn(Object.getPrototypeOf(owner) as InputClass<unknown>)[name]?.rule;
  // TypeGraphQL would publish the base class's limits in place of the field's own.
  if (inherited && !isDeepStrictEqual(limitsOf(inherited), field.rule && limitsOf(field.rule)))
    throw new Error(`${name} cannot override its base class's limits. Leave the rule out there.`);
  declared.set(owner, { ...declared.get(owner), [name]: field });
}

export function declareEnum(members: object, values: readonly string[]): void {
  enumRules.set(members, z.enum(values));
}

/** For a field with no rule of its own: any value of its type, and no null. Text and lists must state their limits. */
function plainRule(type: unknown, where: string): z.ZodType {
  const rule = declared.has(type)
    ? shapeOf(type as InputClass<object>)
    : (enumRules.get(type) ?? PLAIN_RULES.get(type));
  if (!rule) throw new Error(`${where} needs a rule.`);
  return rule;
}

const PLAIN_RULES = new Map<unknown, z.ZodType>([
  [Boolean, z.boolean()],
  [Int, z.int()],
  [Float, z.number()],
  [ID, id],
  [DateTime, z.string()],
  [DateOrDateTime, z.string()],
]);

const declaredIn = (input: InputClass<unknown>): Record<string, Declared> =>
  input.name
    ? { ...declaredIn(Object.getPrototypeOf(input) as InputClass<unknown>), ...declared.get(input) }
    : {};

/** TypeGraphQL hands a base class's fields down without their extensions, so each is declared again. */
export function declareInherited(input: InputClass<unknown>): void {
  for (const [name, { declareOn }] of Object.entries(declaredIn(input)))
    if (!declared.get(input)?.[name]) declareOn(input.prototype as object);
}

/** The rule for a whole input, to nest it in another. */
export function shapeOf<T>(input: InputClass<T>): z.ZodType<T> {
  const shape =
    shapes.get(input) ??
    z.object(
      Object.fromEntries(
        Object.entries(declaredIn(input)).map(([name, { rule, isOptional, type }]) => {
          const given = rule ?? plainRule(type(), `${input.name}.${name}`);
          return [name, isOptional ? given.optional() : given];
        }),
      ),
    );
  shapes.set(input, shape);
  return shape as z.ZodType<T>;
}

/** Returns the input as its rules read it, or refuses it with the fields and causes. */
export const validateInput = <T>(input: InputClass<T>, given: Unchecked<NoInfer<T>>, name?: string): T =>
  validate(shapeOf(input), given, name);

/** The part of an input that one of its base classes declares. */
export function fieldsIn<T extends object>(base: InputClass<T>, input: NoInfer<T>): T {
  const { shape } = shapeOf(base) as unknown as z.ZodObject;
  return Object.fromEntries(Object.entries(input).filter(([name]) => name in shape)) as T;
}
