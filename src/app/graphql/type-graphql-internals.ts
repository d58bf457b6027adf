import type { GraphQLField, GraphQLFieldResolver, GraphQLResolveInfo, GraphQLSchema } from 'graphql';
import { getMetadataStorage } from 'type-graphql';

// All that reads TypeGraphQL's metadata, which it exports but does not document. See docs/library-internals.md.

type Arguments = Record<string, unknown>;
type Pick = (root: unknown, args: Arguments, ctx: unknown, info: GraphQLResolveInfo) => unknown;

/** Where our decorators note which method resolves a field. */
interface Method {
  target: new () => Record<string, (...params: unknown[]) => unknown>;
  name: string;
}

function pickFor(param: ReturnType<typeof getMetadataStorage>['params'][number]): Pick {
  switch (param.kind) {
    case 'root':
      return (root) => root;
    case 'args':
      return (_, args) => args;
    case 'arg':
      return (_, args) => args[param.name];
    case 'context':
      return (_root, _args, ctx) => ctx;
    case 'info':
      return (_root, _args, _ctx, info) => info;
    default:
      throw new Error(`A resolver cannot take a ${param.kind} parameter.`);
  }
}

/**
 * Calls a resolver's method with its parameters and nothing between. TypeGraphQL's own wrapper copies every argument
 * into a class instance and awaits a validator that we do not use, which costs more than most resolvers do.
 */
export function directResolver(
  field: GraphQLField<unknown, unknown>,
): GraphQLFieldResolver<unknown, unknown, Arguments> | undefined {
  const method = field.extensions.method as Method | undefined;
  if (!method) return undefined;
  const params = getMetadataStorage()
    .params.filter(({ target, methodName }) => target === method.target && methodName === method.name)
    .sort((a, b) => a.index - b.index);
  const picks = params.map(pickFor);
  const resolver = new method.target();
  const call = resolver[method.name]?.bind(resolver);
  // Most fields take just these, and a board calls them thousands of times.
  if (call && params.map(({ kind }) => kind).join() === 'context,root')
    return (root, _, ctx) => call(ctx, root);
  return call && ((root, args, ctx, info) => call(...picks.map((pick) => pick(root, args, ctx, info))));
}

/** TypeGraphQL makes an interface's or a union's `resolveType` asynchronous, which the compiler does not wait for. */
export function resolveTypesAtOnce(schema: GraphQLSchema): GraphQLSchema {
  const { interfaceTypes, unions } = getMetadataStorage();
  for (const { name, resolveType } of [...interfaceTypes, ...unions]) {
    Object.assign(schema.getType(name) ?? {}, { resolveType });
  }
  return schema;
}
