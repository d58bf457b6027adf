import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';
import type { Extent } from '../src/domain/kernel/reader';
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

/** Whether the records that a field returns are asked for nothing but their ids. */
export const selectsOnlyIds = (info: GraphQLResolveInfo) =>
  info.fieldNodes.every(({ selectionSet }) =>
    [...fieldsOf(selectionSet, info)].every(({ name }) => name.value === 'id' || name.value === '__typename'),
  );

function selectsAny(set: SelectionSetNode | undefined, names: RegExp, info: GraphQLResolveInfo): boolean {
  return !!set?.selections.some((node) => {
    if (node.kind === Kind.FIELD) return names.test(node.name.value);
    const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : info.fragments[node.name.value];
    return selectsAny(fragment?.selectionSet, names, info);
  });
}

/** What to bring along with each task of a list; `null` if the list is asked only for its counts. */
export const pageWanted = (info: GraphQLResolveInfo) =>
  info.fieldNodes.some(({ selectionSet }) => selectsAny(selectionSet, /^(nodes|edges|pageInfo)$/, info))
    ? latestWanted(info)
    : null;

const selectingLong = new WeakMap<FieldNode, Extent>();

/** How to read a single record: whole if its long text is selected, which then surely belongs to its version. */
export function extentWanted(info: GraphQLResolveInfo): Extent {
  const [field] = info.fieldNodes as [FieldNode];
  const isLong = ({ name }: FieldNode) => /^(description|subtasks|content)$/.test(name.value);
  const extent =
    selectingLong.get(field) ?? ([...fieldsOf(field.selectionSet, info)].some(isLong) ? 'whole' : 'brief');
  selectingLong.set(field, extent);
  return extent;
}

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
