import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  Kind,
  print,
  type SelectionSetNode,
} from 'graphql';
import { invalid } from '../../platform/errors';

export const MAX_TOKENS = 5000;
const MAX_DEPTH = 15;
/** Introspection has a rule of its own, and its usual query is deep. */
const MAX_INTROSPECTION_DEPTH = 25;
const MAX_SELECTIONS = 2000;
/** Validation compares fields of the same name pair by pair, and prints their arguments each time. */
const MAX_REPEATS = 100;
const MAX_COMPARISONS = 5000;
const CHARACTERS_A_COMPARISON = 50;

export const fragmentsOf = ({ definitions }: DocumentNode): Map<string, FragmentDefinitionNode> =>
  new Map(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  );

export const isIntrospection = ({ name }: FieldNode) => name.value === '__schema' || name.value === '__type';

/** A key of the answer, with the fields that are merged into it. */
class AnswerKey {
  repeats = 0;
  /** What comparing one field's arguments takes, at the most. */
  comparisons = 0;
  readonly inner = new Map<string, AnswerKey>();
}

const comparisonsOf = (field: FieldNode) =>
  (field.arguments ?? []).reduce(
    (sum, { value }) => sum + Math.ceil(print(value).length / CHARACTERS_A_COMPARISON),
    0,
  );

const tooMuch = (message: string) => invalid('query', message);

/** Bounds a document with its fragments spread out. It runs before validation, whose work it thereby bounds too. */
export function checkShape(document: DocumentNode): void {
  const fragments = fragmentsOf(document);
  const spread = new Set<string>();
  const weights = new Map<FieldNode, number>();
  let selections = 0;
  let comparisons = 0;

  function merge(field: FieldNode, parent: AnswerKey): AnswerKey {
    const name = (field.alias ?? field.name).value;
    const key = parent.inner.get(name) ?? new AnswerKey();
    parent.inner.set(name, key);
    if (key.repeats >= MAX_REPEATS) throw tooMuch(`repeats a field more than ${MAX_REPEATS} times`);
    const weight = weights.get(field) ?? comparisonsOf(field);
    weights.set(field, weight);
    key.comparisons = Math.max(key.comparisons, weight);
    comparisons += key.repeats++ * key.comparisons;
    if (comparisons > MAX_COMPARISONS)
      throw tooMuch('repeats fields with arguments too often; select each of them once');
    return key;
  }

  function walk(set: SelectionSetNode | undefined, parent: AnswerKey, room: number): void {
    for (const node of set?.selections ?? []) {
      if (++selections > MAX_SELECTIONS)
        throw tooMuch(`has more than ${MAX_SELECTIONS} selections, or a fragment that spreads itself`);
      if (node.kind === Kind.FIELD) {
        const key = merge(node, parent);
        if (room === 0) throw tooMuch(`is nested more than ${MAX_DEPTH} fields deep`);
        walk(node.selectionSet, key, isIntrospection(node) ? MAX_INTROSPECTION_DEPTH : room - 1);
      } else if (node.kind === Kind.FRAGMENT_SPREAD) {
        spread.add(node.name.value);
        walk(fragments.get(node.name.value)?.selectionSet, parent, room);
      } else walk(node.selectionSet, parent, room);
    }
  }

  for (const node of document.definitions)
    if (node.kind === Kind.OPERATION_DEFINITION) walk(node.selectionSet, new AnswerKey(), MAX_DEPTH);
  for (const [name, { selectionSet }] of fragments)
    if (!spread.has(name)) walk(selectionSet, new AnswerKey(), MAX_DEPTH);
}
