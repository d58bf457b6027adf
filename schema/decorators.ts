import 'reflect-metadata';
import * as TypeGraphQL from 'type-graphql';
import { z } from 'zod';
import type { Scope } from '../entities/credential';
import { declareEnum, declareField, declareInherited } from './input';
import { limitsInWords, limitsOf } from './input-limits';

// TypeGraphQL's decorators, with our conventions built in: everything has a description, and every root field says
// which scope it needs or that it is public.

export type TypeOf = Extract<Parameters<typeof TypeGraphQL.Args>[0], (...args: never) => unknown>;

/** A scope; or `credential`, for any valid one whatever its scopes; or nothing at all. */
export type Needs = Scope | 'credential' | 'public';

interface Options {
  nullable?: boolean;
  deprecationReason?: string;
  defaultValue?: unknown;
}

/** A class named `TaskType` is the type `Task`. Plain fields are read straight off the row, with no resolver. */
export const ObjectType =
  (description: string, options: { name?: string; implements?: object } = {}): ClassDecorator =>
  (target) =>
    TypeGraphQL.ObjectType(options.name ?? target.name.replace(/Type$/, ''), {
      description,
      implements: options.implements as TypeGraphQL.ObjectTypeOptions['implements'],
      simpleResolvers: true,
    })(target);

export const InputType = (description: string) => (target: abstract new () => object) => {
  declareInherited(target);
  TypeGraphQL.InputType({ description })(target);
};

/** Fits only a property that can hold what the rule returns. */
type Holding<Value> = <Owner extends object, Key extends keyof Owner & string>(
  owner: Owner,
  key: Key & ([Value] extends [Owner[Key]] ? unknown : never),
) => void;

/** An input's field may give a rule from `rules.ts`, which checks its value and adds its limits to the description. */
interface FieldDecorator {
  <Rule extends z.ZodType>(type: TypeOf, description: string, rule: Rule): Holding<z.output<Rule>>;
  (type: TypeOf, description: string, options?: Options): MethodDecorator & PropertyDecorator;
}

const fieldDecorator =
  (nullable: boolean): FieldDecorator =>
  (type: TypeOf, text: string, more?: Options | z.ZodType) =>
  (owner: object, key: string | symbol, method?: PropertyDescriptor) => {
    const [rule, options] = more instanceof z.ZodType ? [more] : [undefined, more];
    const limits = rule && limitsOf(rule);
    const description = [text, limits && limitsInWords(limits)].filter(Boolean).join(' ');
    const declareOn = (prototype: object) => {
      if (limits) TypeGraphQL.Extensions({ limits })(prototype, key);
      TypeGraphQL.Field(type, { description, nullable, ...options })(
        prototype,
        key,
        method as PropertyDescriptor,
      );
    };
    declareField(owner.constructor, String(key), {
      rule,
      isOptional: options?.nullable ?? nullable,
      type,
      declareOn,
    });
    declareOn(owner);
  };

export const Field = fieldDecorator(false);

export const Optional = fieldDecorator(true);

export const Arg = (name: string, type: TypeOf, description: string, options?: Options) =>
  TypeGraphQL.Arg(name, type, { description, ...options });

export const OptionalArg = (name: string, type: TypeOf, description: string) =>
  Arg(name, type, description, { nullable: true });

export const Input = (type: TypeOf) => Arg('input', type, 'The values to use.');

const needing =
  (needs: Needs | undefined, decorator: MethodDecorator, twin?: boolean): MethodDecorator =>
  (...member) => {
    const [prototype, name] = member;
    TypeGraphQL.Extensions({ needs, twin, method: { target: prototype.constructor, name } })(...member);
    decorator(...member);
  };

export const Query = (needs: Needs, type: TypeOf, description: string, options?: Options) =>
  needing(needs, TypeGraphQL.Query(type, { description, ...options }));

export const Mutation = (needs: Needs, type: TypeOf, description: string, options?: Options) =>
  needing(needs, TypeGraphQL.Mutation(type, { description, ...options }));

export const Subscription = (
  needs: Needs,
  type: TypeOf,
  description: string,
  options: TypeGraphQL.SubscriptionOptions,
) => needing(needs, TypeGraphQL.Subscription(type, { description, ...options }));

/**
 * A field that leads on to other records says `needs: 'read'`, so that a mutation's result is no way round that scope.
 * One that cannot be null and needs a permission says `twin`: see `app/graphql/nullable-twins.ts`.
 */
export const FieldResolver = (
  type: TypeOf,
  description: string,
  { needs, twin, ...options }: Options & { needs?: Needs; twin?: boolean } = {},
) => needing(needs, TypeGraphQL.FieldResolver(type, { description, ...options }), twin);

/** An enum whose values are stored as they are named. */
export function enumOf<const T extends string>(name: string, description: string, values: readonly T[]) {
  const members = Object.fromEntries(values.map((value) => [value, value])) as { [K in T]: K };
  TypeGraphQL.registerEnumType(members, { name, description });
  declareEnum(members, values);
  return members;
}

export { Args, ArgsType, Ctx, Float, ID, Info, Int, Resolver, Root } from 'type-graphql';
