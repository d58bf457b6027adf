import {
  type DocumentNode,
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isIntrospectionType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from 'graphql';
import { MAX_PAGE_SIZE } from '../../domain/kernel/paging';
import { invalid } from '../../platform/errors';
import { fragmentsOf } from './document-shape';
import type { Variables } from './variables';

const MAX_COST = 500_000;
/** What a connection costs beside its nodes: it may be a statement of its own. */
const CONNECTION_COST = 100;
/** A list without a page size is taken to hold this many. */
const TYPICAL_LIST = 5;

/**
 * How many times what lies under a field of introspection counts. It runs without a pause, so it is priced above its
 * lists' lengths. Most types wrap no other.
 */
const INTROSPECTED: Record<string, number> = { types: 1000, __type: 130, fields: 5, ofType: 0.6 };

/** What is left to spend, for one operation or for all those of a batch. */
export class CostBudget {
  private spent = 0;

  spend(cost: number): void {
    const left = MAX_COST - this.spent;
    if (cost > left) {
      const allowed = this.spent > 0 ? `its batch has ${left} of ${MAX_COST} left` : `may cost ${MAX_COST}`;
      throw invalid('query', `costs ${cost}, and ${allowed}; ask for smaller pages with "first"`);
    }
    this.spent += cost;
  }
}

function pageSizeOf(field: FieldNode, variables: Variables): number {
  const sizes = (field.arguments ?? [])
    .filter(({ name }) => name.value === 'first' || name.value === 'last')
    .map(({ value }) => valueFromASTUntyped(value, variables));
  return Math.max(1, sizes.find((size) => typeof size === 'number') ?? MAX_PAGE_SIZE);
}

type Cost = (variables: Variables, pageSize: number) => number;

/** Works a valid operation's cost out once, as far as it can be without variables. Returns the rest of the sum. */
export function costOf(schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode) {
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
    const listed = isListType(getNullableType(type)) ? TYPICAL_LIST : 1;
    const isIntrospected = node.name.value.startsWith('__') || !parent || isIntrospectionType(parent);
    const times = isIntrospected ? (INTROSPECTED[node.name.value] ?? 1) : listed;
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
  return (variables: Variables) => Math.ceil(total(variables, 1));
}
