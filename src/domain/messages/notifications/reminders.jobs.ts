import type { Instant } from '../../../../entities/columns';
import { DAY, HOUR, later, MINUTE } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import { claimReminders, findFollowedTasks, findTasksToRemindOf } from './notifications.sql';
import { notify, type TaskEvent } from './notify.jobs';

const LEAD_MS = 12 * HOUR;
/** A deadline that passed while no node ran is still told of, late, for this long. */
const CATCH_UP_MS = 7 * DAY;
const BATCH = 200;

/** The claim and the notifications commit together, so of two nodes one sends them, and a crash loses none. */
async function remind(ctx: Context, guildId: string, taskIds: string[], horizon: Instant): Promise<void> {
  const reader = await readAsSystem(ctx, guildId);
  for (let start = 0; start < taskIds.length; start += BATCH) {
    await ctx.services.db.transaction(async (sql) => {
      const claimed = await claimReminders(sql, guildId, taskIds.slice(start, start + BATCH), horizon);
      const tasks = await findFollowedTasks(
        sql,
        guildId,
        claimed.map(({ taskId }) => taskId),
      );
      const events = tasks.flatMap((task): TaskEvent[] =>
        task.deadline ? [{ task, cause: { kind: 'deadline', actorId: null, deadline: task.deadline } }] : [],
      );
      await notify(reader, sql, events);
    });
  }
}

export const remindOfDeadlines = new Sweep('remind-of-deadlines', MINUTE, async (ctx) => {
  const { db, log } = ctx.services;
  const horizon = later(ctx.now, LEAD_MS);
  for (const { guildId, taskIds } of await findTasksToRemindOf(db, later(ctx.now, -CATCH_UP_MS), horizon)) {
    await remind(ctx, guildId, taskIds, horizon).catch((err: unknown) =>
      log.warn({ err, guildId }, 'could not remind of deadlines'),
    );
  }
});
