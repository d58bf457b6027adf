import {
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  isIntrospectionType,
  isObjectType,
} from 'graphql';
import { buildSchemaSync, type NonEmptyArray, type PubSub } from 'type-graphql';
import type { Needs } from '../../../schema/decorators';
import type { Context } from '../../domain/kernel/context';
import { exportsUnder } from '../../platform/package';
import { chargeForAnswer } from './answer-weight';
import { twinOf } from './nullable-twins';
import { directResolver, resolveTypesAtOnce } from './type-graphql-internals';

type Arguments = Record<string, unknown>;
type Resolve = GraphQLFieldResolver<unknown, Context, Arguments>;

export const needsOf = (field: GraphQLField<unknown, unknown>) => field.extensions.needs as Needs | undefined;

const scopeOf = (needs: Exclude<Needs, 'public'>) => (needs === 'credential' ? undefined : needs);

/** Authenticates on the way into a root field, which is when it is known which guild's head to fetch along. */
function guardRoot(resolve: Resolve, needs: Needs, isMutation: boolean): Resolve {
  return async (root, args, ctx, info) => {
    const guildId = info.fieldName === 'guild' ? args.id : args.guildId;
    await ctx.identify(typeof guildId === 'string' ? guildId : undefined);
    if (isMutation) ctx.distrustForeignCookie();
    if (needs !== 'public') ctx.requireScope(scopeOf(needs));
    return resolve(root, args, ctx, info);
  };
}

function guardField(resolve: Resolve, needs: Needs): Resolve {
  if (needs === 'public') return resolve;
  return (root, args, ctx, info) => {
    ctx.requireScope(scopeOf(needs));
    return resolve(root, args, ctx, info);
  };
}

/** Enforces each field's declared scope. A root field that declares none stops the start. */
function guard(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    const isRoot = ['Query', 'Mutation', 'Subscription'].includes(type.name);
    for (const field of Object.values(type.getFields())) {
      field.resolve = directResolver(field) ?? field.resolve;
      const step = field.subscribe ? 'subscribe' : 'resolve';
      const resolve = field[step] as Resolve | undefined;
      // All of a guild's data hangs on its type, so a field there is a read unless it says otherwise.
      const needs = needsOf(field) ?? (type.name === 'Guild' ? 'read' : undefined);
      if (isRoot && !needs)
        throw new Error(`${type.name}.${field.name} declares neither a scope nor that it is public.`);
      if (resolve && needs)
        field[step] = isRoot
          ? guardRoot(resolve, needs, type.name === 'Mutation')
          : guardField(resolve, needs);
      if (!isIntrospectionType(type)) chargeForAnswer(field as GraphQLField<unknown, Context>);
      if (!field.extensions.twin) continue;
      const twin = twinOf(field);
      type.getFields()[twin.name] = twin;
    }
  }
  return schema;
}

let built: GraphQLSchema | undefined;

/** The one schema, from every class that a `*.resolver.ts` file exports. */
export const theSchema = (): GraphQLSchema =>
  (built ??= guard(
    resolveTypesAtOnce(
      buildSchemaSync({
        resolvers: exportsUnder('resolvers', /\.resolver$/) as NonEmptyArray<new () => object>,
        // TypeGraphQL insists on one, though our subscription reads the change log instead.
        pubSub: {} as PubSub,
        // The introspection query that this would run is left to the tests.
        skipCheck: true,
      }),
    ),
  ));
