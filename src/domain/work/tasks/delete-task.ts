import { Task } from '../../../../entities/task';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { ProjectRecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { dropDependencies } from './task-references.sql';

/** Their comments and attachments go with them. */
export async function removeTasks(tx: GuildTransaction, tasks: Task[]): Promise<void> {
  await dropDependencies(
    tx.sql,
    tx.guildId,
    tasks.map((task) => tx.remove('task.deleted', task)),
  );
}

export const deleteTask = (ctx: ContextOrTransaction, ref: ProjectRecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const task = await tx.getInProject(Task, ref, 'MANAGE_TASKS');
    await removeTasks(tx, [task]);
    return task.id;
  });
