import { Task } from '../../../../entities/task';
import { DAY, later, MINUTE } from '../../../platform/clock';
import { guildSweep } from '../../kernel/guild-sweep';
import { removeTasks } from './delete-task';
import { findGuildsToCleanUp } from './due-tasks.sql';

const BATCH = 200;

/** The guild's cleanup policy deletes tasks that have been done for so many days, unless they will repeat or are as imported. */
export const [cleanUpTasks, cleanUpTasksInGuild] = guildSweep('clean-up-tasks', {
  everyMs: MINUTE,
  findGuilds: findGuildsToCleanUp,
  async step(tx) {
    const days = tx.guild.taskCleanupPolicy;
    if (!days) return false;
    const longAgo = { $lte: later(tx.now, -days * DAY) };
    const unspared = { asImported: false, $or: [{ sparedUntil: null }, { sparedUntil: longAgo }] };
    const due = { completedAt: longAgo, repeatsAt: null, ...unspared };
    const tasks = await tx.findBriefs(Task, due, BATCH);
    await removeTasks(tx, tasks);
    return tasks.length === BATCH;
  },
});
