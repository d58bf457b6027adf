import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';
import { isChildKind, windowOf } from '../src/domain/work/tasks/read-task-children';
import type { Latest } from '../src/domain/work/tasks/read-tasks';

/** The fields under a selection, through fragments and through a connection's own wrapping. */
function* fieldsOf(selections: SelectionSetNode | undefined, info: GraphQLResolveInfo): Generator<FieldNode> {
  for (const node of selections?.selections ?? []) {
    if (node.kind === Kind.FRAGMENT_SPREAD)
      yield* fieldsOf(info.fragments[node.name.value]?.selectionSet, info);
    else if (node.kind === Kind.INLINE_FRAGMENT || /^(nodes|edges|node)$/.test(node.name.value))
      yield* fieldsOf(node.selectionSet, info);
    else yield node;
  }
}

/** Whether the records that a field returns are asked for this field of theirs. */
export const selects = (info: GraphQLResolveInfo, name: string) =>
  info.fieldNodes.some(({ selectionSet }) =>
    [...fieldsOf(selectionSet, info)].some((field) => field.name.value === name),
  );

const known = new WeakMap<FieldNode, Latest>();

/**
 * Spots `comments(last: 100)` and the like under a field that reads tasks, so that one statement can bring them
 * along. It only saves a round trip: whatever it misses is loaded in a batch afterwards.
 */
export function latestWanted(info: GraphQLResolveInfo): Latest {
  const [field] = info.fieldNodes as [FieldNode];
  let latest = known.get(field);
  if (latest) return latest;
  latest = {};
  for (const { name, arguments: [last, ...others] = [] } of fieldsOf(field.selectionSet, info)) {
    if (
      !isChildKind(name.value) ||
      last?.name.value !== 'last' ||
      last.value.kind !== Kind.INT ||
      others.length > 0
    )
      continue;
    const { limit } = windowOf(name.value, { last: Number(last.value.value) });
    latest[name.value] = Math.max(latest[name.value] ?? 0, limit);
  }
  known.set(field, latest);
  return latest;
}
