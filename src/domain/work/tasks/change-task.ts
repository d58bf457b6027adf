import type { Column } from '../../../../entities/project';
import { Task } from '../../../../entities/task';
import { apply, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { eachGivingWay } from '../../kernel/slices';
import { followSchedule } from './schedule';

/** Applies an authorised patch. If it changes anything, the task gets a new version and an entry in its history. */
export function changeTask(tx: GuildTransaction, task: Task, patch: Patch<Task>): boolean {
  const fields = apply(task, patch);
  if (fields.length === 0) return false;
  followSchedule(
    tx,
    task,
    fields.map(({ field }) => field),
  );
  task.version++;
  task.updatedAt = tx.now;
  if (task.asImported && tx.ctx.source !== 'IMPORT')
    Object.assign(task, { asImported: false, sparedUntil: tx.now });
  tx.record('task.updated', task, { fields, taskId: task.id });
  return true;
}

/** What the log needs of a task that changes column. */
export const MOVED_FIELDS = ['guildId', 'id', 'projectId', 'text', 'columnId', 'status'] as const;
export type Moved = Pick<Task, (typeof MOVED_FIELDS)[number]>;

/** Writes the history of tasks that a statement has put in a column. They are given as they were before. */
export const recordArrivals = (tx: GuildTransaction, tasks: Moved[], column: Column) =>
  eachGivingWay(tx.guildId, tasks, (row) => {
    const task = Object.assign(new Task(), row);
    const fields = apply(task, { columnId: column.id, status: column.status });
    if (fields.length > 0) tx.record('task.updated', task, { fields, taskId: task.id });
  });
