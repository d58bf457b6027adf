import {
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  GraphQLString,
  isInterfaceType,
  isLeafType,
  isObjectType,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import type { Context } from '../../domain/kernel/context';

// Aliases and relations can build a huge answer from a few rows. So whatever a resolver returns is charged for the
// part of the answer that will be made of it, before that is made.

/**
 * What an object and each of its fields take, with the selections that have been priced so. A field with a resolver
 * may be waiting, with its promises, while all its neighbours do.
 */
const priced = (bytes: { object: number; field: number; resolver: number }) => ({
  ...bytes,
  shapes: new WeakMap<FieldNode, Shape | undefined>(),
});
const COMPILED = priced({ object: 48, field: 24, resolver: 400 });
/** The interpreter's objects are hash tables, which are up to two thirds empty. */
const INTERPRETED = priced({ object: 160, field: 72, resolver: 800 });
type Prices = typeof COMPILED;

/** The contexts whose operation is not compiled. */
export const interpreted = new WeakSet<Context>();

const ITEM_BYTES = 8;

/** What a selection makes of one object. */
interface Shape {
  bytes: number;
  /** The fields that are read straight off the object, and whose size varies. */
  varying: { name: string; shape?: Shape }[];
}

function shapeOf(
  node: FieldNode,
  type: GraphQLNamedType,
  info: GraphQLResolveInfo,
  prices: Prices,
): Shape | undefined {
  if (!node.selectionSet) return undefined;
  const shape: Shape = { bytes: prices.object, varying: [] };

  function add({ selections }: SelectionSetNode, parent: GraphQLNamedType | null | undefined): void {
    for (const inner of selections) {
      if (inner.kind !== Kind.FIELD) {
        const fragment = inner.kind === Kind.FRAGMENT_SPREAD ? info.fragments[inner.name.value] : inner;
        const condition = fragment?.typeCondition?.name.value;
        if (fragment) add(fragment.selectionSet, condition ? info.schema.getType(condition) : parent);
        continue;
      }
      const name = inner.name.value;
      const field = isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[name] : undefined;
      shape.bytes += field?.resolve ? prices.resolver : prices.field;
      if (!field || field.resolve) continue;
      const own = getNullableType(field.type);
      if (own === GraphQLString || !isLeafType(own))
        shape.varying.push({ name, shape: shapeOf(inner, getNamedType(own), info, prices) });
    }
  }
  add(node.selectionSet, type);
  return shape;
}

function weigh(value: unknown, shape: Shape | undefined): number {
  if (typeof value === 'string') return value.length;
  if (Array.isArray(value)) {
    let sum = ITEM_BYTES * value.length;
    if (shape) for (const item of value) sum += weigh(item, shape);
    return sum;
  }
  if (!shape || typeof value !== 'object' || value === null) return 0;
  let sum = shape.bytes;
  for (const field of shape.varying)
    sum += weigh((value as Record<string, unknown>)[field.name], field.shape);
  return sum;
}

/** A refused operation is answered as a whole. Failing its thousands of fields one by one would take seconds. */
const abandoned = () => new Promise<never>(() => undefined);

function paidFor(value: unknown, ctx: Context, info: GraphQLResolveInfo): unknown {
  if (typeof value !== 'object' || value === null || (Array.isArray(value) && value.length === 0))
    return value;
  const prices = interpreted.has(ctx) ? INTERPRETED : COMPILED;
  const { shapes } = prices;
  let bytes = 0;
  for (const node of info.fieldNodes) {
    let shape = shapes.get(node);
    if (!shape) shapes.set(node, (shape = shapeOf(node, getNamedType(info.returnType), info, prices)));
    bytes += weigh(value, shape);
  }
  return ctx.memory?.build(bytes)?.then(() => value, abandoned) ?? value;
}

/** Makes a field's resolver pay for its part of the answer. */
export function chargeForAnswer(field: GraphQLField<unknown, Context>): void {
  const { resolve } = field;
  if (!resolve) return;
  field.resolve = (root, args, ctx, info) => {
    const value = resolve(root, args, ctx, info);
    const { memory } = ctx;
    if (!memory) return value;
    if (!(value instanceof Promise)) return paidFor(value, ctx, info);
    return value.then(
      (resolved) => paidFor(resolved, ctx, info),
      (error: Error) => (memory.refusal ? abandoned() : Promise.reject(error)),
    );
  };
}
