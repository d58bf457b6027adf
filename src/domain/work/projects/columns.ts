import {
  type Column,
  DEFAULT_COLUMN_NAMES,
  TASK_STATUSES,
  type TaskStatus,
} from '../../../../entities/project';
import { type ColumnInput, MAX_COLUMNS } from '../../../../schema/project';
import { invalid } from '../../../platform/errors';
import { newId } from '../../../platform/ids';

function statusAt(index: number, count: number): TaskStatus {
  if (index === 0) return 'TODO';
  return index === count - 1 ? 'DONE' : 'IN_PROGRESS';
}

/** Every status gets a column: a default one, before the first that is further along, if it has no other. */
function complete(wanted: ColumnInput[]) {
  const columns = wanted.map((column, index) => ({
    ...column,
    status: column.status ?? statusAt(index, wanted.length),
  }));
  for (const [stage, status] of TASK_STATUSES.entries()) {
    if (columns.some((column) => column.status === status)) continue;
    const further = columns.findIndex((column) => TASK_STATUSES.indexOf(column.status) > stage);
    columns.splice(further < 0 ? columns.length : further, 0, { name: DEFAULT_COLUMN_NAMES[status], status });
  }
  if (columns.length > MAX_COLUMNS)
    throw invalid('columns', `must come to at most ${MAX_COLUMNS}, with one for each status`);
  return columns;
}

/** The columns that were asked for. One is recognised by its id, else by its name, and then keeps its id. */
export function arrangeColumns(wanted: ColumnInput[] = [], current: Column[] = []): Column[] {
  const unclaimed = new Set(current);
  const claim = (matches: (column: Column) => boolean) => {
    const column = [...unclaimed].find(matches);
    return column && unclaimed.delete(column) ? column.id : undefined;
  };
  return complete(wanted)
    .map((column) => ({ ...column, id: claim(({ id }) => id === column.id) }))
    .map(({ id, name, status }) => ({
      id: id ?? claim((column) => column.name.toLowerCase() === name.toLowerCase()) ?? newId(),
      name,
      status,
    }));
}
