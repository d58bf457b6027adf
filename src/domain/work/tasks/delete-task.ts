import { Task } from '../../../../entities/task';
import { requireVersion } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { ProjectRecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { noteRemovals } from '../insights/facts.sql';
import { dropLinksTo } from './task-references.sql';

/** Their comments and attachments go with them. */
export async function removeTasks(tx: GuildTransaction, tasks: Task[]): Promise<void> {
  if (tasks.length === 0) return;
  const ids = tasks.map(({ id }) => id);
  await noteRemovals(tx.sql, tx.guildId, ids, tx.now);
  for (const task of tasks) tx.remove('task.deleted', task);
  await dropLinksTo(tx.sql, tx.guildId, ids);
}

export const deleteTask = (
  ctx: ContextOrTransaction,
  ref: ProjectRecordRef,
  expectedVersion?: number | null,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const task = await tx.getInProject(Task, ref, 'MANAGE_TASKS');
    requireVersion(task, expectedVersion);
    await removeTasks(tx, [task]);
    return task.id;
  });
