import type { Task } from '../../../../entities/task';
import { apply, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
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
  tx.record('task.updated', task, { fields, taskId: task.id });
  return true;
}
