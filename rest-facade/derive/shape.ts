import {
  type ASTNode,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  type GraphQLNamedType,
  type GraphQLOutputType,
  type GraphQLSchema,
  isAbstractType,
  isLeafType,
  isListType,
  isNonNullType,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import { z } from 'zod';
import { differences } from '../reshape';
import { snakeCase } from '../wire/names';
import { spellingOf } from '../wire/types';
import { fieldOf } from './document';

type Node = Record<string, unknown>;

/** What a selection looks like in an answer, and how GraphQL's value becomes that, if it differs. */
export interface Shape {
  schema: z.ZodType;
  of?: (value: never) => unknown;
}

interface WireField {
  schema: z.ZodType;
  /** Its name in the GraphQL schema, unless it is only computed. */
  source?: string;
  /** The key at which it stands unchanged in GraphQL's answer, or else how it is made. */
  value: string | ((node: Node) => unknown);
}

type WireFields = Map<string, WireField>;

/** One object literal, as the compiled documents make theirs: a loop over the keys would slow down lists of tasks. */
function compile(fields: WireFields): (node: Node) => Node {
  const values = [...fields.values()].map(({ value }) => value);
  const entries = [...fields].map(([name, { value }], index) => {
    const text = typeof value === 'string' ? `node.${value}` : `values[${index}](node)`;
    return `${JSON.stringify(name)}: ${text}`;
  });
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- it holds only names from our own fragments
  const make = new Function('values', `return (node) => ({ ${entries.join(', ')} });`);
  return (make as (given: typeof values) => (node: Node) => Node)(values);
}

const valueIn = (node: Node, { value }: WireField) => (typeof value === 'string' ? node[value] : value(node));

/** A type's lists around the shape of its items. */
export function shapeOfType(type: GraphQLOutputType, item: Shape): Shape {
  if (isNonNullType(type)) return shapeOfType(type.ofType, item);
  if (!isListType(type)) return item;
  const { schema, of } = shapeOfType(type.ofType, item);
  // Of a list of mixed types, those that the selection does not apply to come back empty.
  const isMixed = isAbstractType(getNamedType(type));
  const kept = (list: never[]) => (isMixed ? list.filter((node) => Object.keys(node).length > 0) : list);
  return { schema: z.array(schema), of: of && ((list: never[]) => kept(list).map(of)) };
}

const shapes = new WeakMap<ASTNode, Shape>();

/** Derives the shapes of a fragment and of those that it uses. */
export class FragmentShapes {
  private readonly fragments: FragmentDefinitionNode[];

  constructor(
    private readonly schema: GraphQLSchema,
    { definitions }: DocumentNode,
  ) {
    this.fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  }

  /** The document's own fragment, unless another is named. */
  shape(name?: string): Shape {
    const fragment = this.fragment(name);
    const shape = shapes.get(fragment) ?? this.derive(fragment);
    shapes.set(fragment, shape);
    return shape;
  }

  fields(name?: string): WireFields {
    const fragment = this.fragment(name);
    const { flatten, fields: computed = {} } = differences.get(fragment) ?? {};
    const fields = this.fieldsIn(this.typeOf(fragment), fragment.selectionSet, flatten);
    for (const [key, field] of Object.entries(computed)) {
      if (!field) {
        fields.delete(key);
        continue;
      }
      const { schema, value } = field;
      const replaced = fields.get(key);
      const description = schema.description ?? replaced?.schema.description;
      fields.set(key, {
        schema: schema.description || !description ? schema : schema.describe(description),
        source: replaced?.source,
        value: value as (node: Node) => unknown,
      });
    }
    return fields;
  }

  private fragment(name?: string): FragmentDefinitionNode {
    const fragment = this.fragments.find((node) => !name || node.name.value === name);
    if (!fragment) throw new Error(`The fragment ${name} is spread, and not passed to graphql().`);
    return fragment;
  }

  private typeOf = ({ typeCondition }: FragmentDefinitionNode) =>
    this.schema.getType(typeCondition.name.value);

  private derive(fragment: FragmentDefinitionNode): Shape {
    const id = fragment.name.value;
    const { schema, of } = objectShape(this.fields(id));
    const other = differences.get(fragment)?.describedAs;
    if (other) return { schema: new FragmentShapes(this.schema, other).shape().schema, of };
    const description = this.typeOf(fragment)?.description ?? undefined;
    return { schema: id.endsWith('Fields') ? schema : schema.meta({ id, description }), of };
  }

  private fieldsIn(
    type: GraphQLNamedType | undefined,
    set?: SelectionSetNode,
    flatten?: string[],
  ): WireFields {
    return new Map(
      set?.selections.flatMap((node): [string, WireField][] => {
        if (node.kind === Kind.FRAGMENT_SPREAD) return [...this.fields(node.name.value)];
        if (node.kind === Kind.INLINE_FRAGMENT)
          throw new Error('An answer cannot follow an inline fragment.');
        const key = (node.alias ?? node.name).value;
        if (!flatten?.includes(key)) return [[node.alias ? key : snakeCase(key), this.field(type, node)]];
        const inner = this.fieldsIn(getNamedType(fieldOf(type, node.name.value).type), node.selectionSet);
        return [...inner].map(([name, field]) => [
          name,
          { ...field, value: (parent) => parent[key] && valueIn(parent[key] as Node, field) },
        ]);
      }),
    );
  }

  private field(parent: GraphQLNamedType | undefined, node: FieldNode): WireField {
    const { name, type, description } = fieldOf(parent, node.name.value);
    const key = (node.alias ?? node.name).value;
    const { schema, of } = shapeOfType(type, this.item(getNamedType(type), node.selectionSet));
    const isAlwaysThere = isNonNullType(type) && !node.directives?.length;
    const spelt = node.selectionSet ? undefined : schema.description;
    return {
      schema: (isAlwaysThere ? schema : schema.optional()).describe([description, spelt].join(' ').trim()),
      source: name,
      value: of
        ? (owner) => (owner[key] === null || owner[key] === undefined ? null : of(owner[key] as never))
        : key,
    };
  }

  private item(type: GraphQLNamedType, set?: SelectionSetNode): Shape {
    if (isLeafType(type)) return { schema: spellingOf(type).out, of: spellingOf(type).of };
    const only = set?.selections.length === 1 ? set.selections[0] : undefined;
    if (only?.kind === Kind.FRAGMENT_SPREAD) return this.shape(only.name.value);
    if (only?.kind !== Kind.FIELD || only.name.value !== 'nodes')
      return objectShape(this.fieldsIn(type, set));
    // A page of which only the nodes are asked for is their list.
    const nodes = this.field(type, only);
    return { schema: nodes.schema, of: (page: Node) => valueIn(page, nodes) };
  }
}

const objectShape = (fields: WireFields): Shape => ({
  schema: z.object(Object.fromEntries([...fields].map(([name, { schema }]) => [name, schema]))),
  of: compile(fields),
});
