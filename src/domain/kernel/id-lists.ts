import { MAX_IDS } from '../../../schema/rules';
import { invalid } from '../../platform/errors';

export interface ListEdit {
  set?: string[];
  add?: string[];
  remove?: string[];
}

export function without(ids: readonly string[], unwanted: readonly string[]): string[] {
  const dropped = new Set(unwanted);
  return ids.filter((id) => !dropped.has(id));
}

export function* batchesOf<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** The list after an edit, or `undefined` if it holds the same ids as before, in whatever order. */
export function editList(
  field: string,
  current: readonly string[],
  { set, add = [], remove = [] }: ListEdit,
) {
  const next = without([...new Set([...(set ?? current), ...add])], remove);
  if (next.length > MAX_IDS) throw invalid(field, `must have at most ${MAX_IDS} items`);
  return next.length === current.length && without(next, current).length === 0 ? undefined : next;
}
