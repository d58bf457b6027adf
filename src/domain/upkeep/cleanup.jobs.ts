import { Task } from '../../../entities/task';
import { DAY, later, MINUTE } from '../../platform/clock';
import { findGuildsToCleanUp } from '../statements/due-work';
import { removeTasks } from '../tasks/delete-task';
import { guildSweep } from './guild-sweep';

const BATCH = 200;

/** The guild's cleanup policy deletes tasks that have been done for so many days, unless they will repeat. */
export const [cleanUpTasks, cleanUpTasksInGuild] = guildSweep('clean-up-tasks', {
  everyMs: MINUTE,
  findGuilds: findGuildsToCleanUp,
  async step(tx) {
    const days = tx.guild.taskCleanupPolicy;
    if (!days) return false;
    const due = { guildId: tx.guildId, completedAt: { $lte: later(tx.now, -days * DAY) }, repeatsAt: null };
    const tasks = await tx.em.find(Task, due, { limit: BATCH });
    await removeTasks(tx, tasks);
    return tasks.length === BATCH;
  },
});
