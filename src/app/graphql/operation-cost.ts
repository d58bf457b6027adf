import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  getNullableType,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from 'graphql';
import { MAX_PAGE_SIZE } from '../../domain/kernel/paging';
import { invalid } from '../../platform/errors';

export const MAX_TOKENS = 5000;
const MAX_DEPTH = 15;
/** Introspection has a rule of its own, and its usual query is deep. */
const MAX_INTROSPECTION_DEPTH = 25;
const MAX_SELECTIONS = 2000;
/** Validation compares fields of the same name pair by pair. */
const MAX_REPEATS = 100;
const MAX_COST = 500_000;
/** What a connection costs beside its nodes: it may be a statement of its own. */
const CONNECTION_COST = 100;
/** A list without a page size is taken to hold this many. */
const TYPICAL_LIST = 5;

type Variables = Record<string, unknown>;
type Fragments = Map<string, FragmentDefinitionNode>;

const fragmentsOf = ({ definitions }: DocumentNode): Fragments =>
  new Map(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  );

const tooMuch = (message: string) => invalid('query', message);

/** Bounds a document with its fragments spread out. It runs before validation, whose work it thereby bounds too. */
export function checkShape(document: DocumentNode): void {
  const fragments = fragmentsOf(document);
  const repeats = new Map<string, number>();
  const spread = new Set<string>();
  let selections = 0;

  function walk(set: SelectionSetNode | undefined, path: string, room: number): void {
    for (const node of set?.selections ?? []) {
      if (++selections > MAX_SELECTIONS)
        throw tooMuch(`has more than ${MAX_SELECTIONS} selections, or a fragment that spreads itself`);
      if (node.kind === Kind.FIELD) {
        const key = `${path}.${(node.alias ?? node.name).value}`;
        repeats.set(key, (repeats.get(key) ?? 0) + 1);
        if ((repeats.get(key) ?? 0) > MAX_REPEATS)
          throw tooMuch(`repeats a field more than ${MAX_REPEATS} times`);
        if (room === 0) throw tooMuch(`is nested more than ${MAX_DEPTH} fields deep`);
        walk(
          node.selectionSet,
          key,
          /^__(schema|type)$/.test(node.name.value) ? MAX_INTROSPECTION_DEPTH : room - 1,
        );
      } else if (node.kind === Kind.FRAGMENT_SPREAD) {
        spread.add(node.name.value);
        walk(fragments.get(node.name.value)?.selectionSet, path, room);
      } else walk(node.selectionSet, path, room);
    }
  }

  const roots = document.definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
  for (const [index, { selectionSet }] of roots.entries()) walk(selectionSet, String(index), MAX_DEPTH);
  for (const [name, { selectionSet }] of fragments)
    if (!spread.has(name)) walk(selectionSet, name, MAX_DEPTH);
}

function pageSizeOf(field: FieldNode, variables: Variables): number {
  const sizes = (field.arguments ?? [])
    .filter(({ name }) => name.value === 'first' || name.value === 'last')
    .map(({ value }) => valueFromASTUntyped(value, variables));
  return Math.max(1, sizes.find((size) => typeof size === 'number') ?? MAX_PAGE_SIZE);
}

type Cost = (variables: Variables, pageSize: number) => number;

/** Works a valid operation's cost out once, as far as it can be without variables. Returns the check that remains. */
export function costCheck(schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode) {
  const fragments = fragmentsOf(document);

  function ofField(node: FieldNode, parent: GraphQLNamedType | undefined): Cost {
    const type =
      isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[node.name.value]?.type : undefined;
    const named = getNamedType(type);
    const inner = ofSelections(node.selectionSet, named);
    if (named?.name.endsWith('Connection'))
      return (variables) => CONNECTION_COST + inner(variables, pageSizeOf(node, variables));
    if (/^(nodes|edges)$/.test(node.name.value))
      return (variables, pageSize) => pageSize * (1 + inner(variables, 1));
    const isSized =
      isObjectType(parent) && parent.getFields()[node.name.value]?.args.some(({ name }) => name === 'first');
    if (isSized) return (variables) => CONNECTION_COST + pageSizeOf(node, variables) * inner(variables, 1);
    const times = isListType(getNullableType(type)) ? TYPICAL_LIST : 1;
    return (variables) => 1 + times * inner(variables, 1);
  }

  function ofSelections(set: SelectionSetNode | undefined, parent: GraphQLNamedType | undefined): Cost {
    const selections = set?.selections ?? [];
    const branches = selections.flatMap((node) => {
      if (node.kind === Kind.FIELD) return node.selectionSet ? [ofField(node, parent)] : [];
      const fragment = node.kind === Kind.FRAGMENT_SPREAD ? fragments.get(node.name.value) : node;
      const condition = fragment?.typeCondition?.name.value;
      return [
        ofSelections(fragment?.selectionSet, condition ? (schema.getType(condition) ?? undefined) : parent),
      ];
    });
    const leaves = selections.length - branches.length;
    return (variables, pageSize) => branches.reduce((sum, cost) => sum + cost(variables, pageSize), leaves);
  }

  const total = ofSelections(operation.selectionSet, schema.getRootType(operation.operation) ?? undefined);
  return (variables: Variables): void => {
    const cost = total(variables, 1);
    if (cost > MAX_COST)
      throw tooMuch(`costs ${cost}, and may cost ${MAX_COST}; ask for smaller pages with "first"`);
  };
}
