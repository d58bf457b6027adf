import { validateInput } from '../../../../schema/input';
import { COMPARISONS, FILTER_LIMITS, TaskFilter } from '../../../../schema/task-filter';
import { invalid, refusalAt } from '../../../platform/errors';
import type { Reader } from '../../kernel/reader';
import { readInstant } from '../../text/parse-times';

/** One filter's own conditions. A null is no condition. */
function readConditions(reader: Reader, given: TaskFilter): TaskFilter {
  const entries = Object.entries(given).filter(([, value]) => value != null);
  if (entries.length === 0) return {};
  const filter = validateInput(TaskFilter, Object.fromEntries(entries));
  if (filter.assignedToMe && filter.assignedUserId !== undefined)
    throw invalid('assignedUserId', 'cannot be given together with assignedToMe');

  for (const [field, value] of Object.entries(filter)) {
    const operator = COMPARISONS.get(field)?.operator;
    if (operator === 'from' || operator === 'before')
      Reflect.set(filter, field, readInstant(field, value as string, reader.zone));
  }
  if (filter.projectIds)
    filter.projectIds = filter.projectIds.flatMap((id) => reader.directory.project(id)?.id ?? []);
  if (!filter.text?.trim()) delete filter.text;
  if (!filter.assignedToMe) delete filter.assignedToMe;
  return filter;
}

/** Checks a filter and those inside it. Its times become instants, and `default` a project's id. */
export function readFilter(reader: Reader, root: TaskFilter): TaskFilter {
  let conditions = 0;

  function read(given: TaskFilter, path: string[], depth: number): TaskFilter {
    const at = path.join('.');
    if (depth > FILTER_LIMITS.depth) throw invalid(at, `is nested more than ${FILTER_LIMITS.depth} deep`);
    let filter: TaskFilter;
    try {
      filter = readConditions(reader, given);
    } catch (error) {
      throw at ? refusalAt(at, error) : error;
    }
    const { and, or, not, ...own } = filter;
    // An empty filter counts too, or any number of them could be sent.
    conditions += Object.keys(own).length || Number(!not && !and?.length && !or?.length);
    if (conditions > FILTER_LIMITS.conditions)
      throw invalid(at || 'filter', `takes the filter past ${FILTER_LIMITS.conditions} conditions`);

    const inner = (name: string) => (each: TaskFilter, index: number) =>
      read(each, [...path, name, String(index)], depth + 1);
    return {
      ...own,
      ...(and && { and: and.map(inner('and')) }),
      ...(or && { or: or.map(inner('or')) }),
      ...(not && { not: read(not, [...path, 'not'], depth + 1) }),
    };
  }
  return read(root, [], 0);
}
