import type { Instant } from '../../../../entities/columns';
import { DAY, HOUR, later, MINUTE } from '../../../platform/clock';
import { newId } from '../../../platform/ids';
import { Sweep } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import { batchesOf } from '../../kernel/id-lists';
import { readAsSystem } from '../../kernel/read';
import { Reader } from '../../kernel/reader';
import { claimReminders, findFollowedTasks, findTasksToRemindOf } from './news.sql';
import { Notifier } from './notifier';
import { sendNotification } from './send-notification.jobs';

export const LEAD_MS = 12 * HOUR;
/** A deadline that passed while no node ran is still told of, late, for this long. */
const CATCH_UP_MS = 7 * DAY;
const BATCH = 200;

/** The claim and the notifications commit together, so of two nodes one sends them, and a crash loses none. */
async function remind(ctx: Context, guildId: string, taskIds: string[], horizon: Instant): Promise<void> {
  const { head, directory, access } = await readAsSystem(ctx, guildId);
  for (const some of batchesOf(taskIds, BATCH)) {
    await ctx.services.db.transaction(async (sql) => {
      const notifier = new Notifier(new Reader(ctx, sql, { head, directory, access }));
      const claimed = await claimReminders(sql, guildId, some, horizon);
      for (const task of await findFollowedTasks(
        sql,
        guildId,
        claimed.map(({ taskId }) => taskId),
      )) {
        // The claim makes it happen once. A deadline that is moved away and back is told of again.
        const key = `DUE_SOON ${newId()}`;
        const particulars = { deadline: task.deadline ?? undefined };
        const news = { kind: 'DUE_SOON', key, batch: key, at: ctx.now, actorId: null, particulars } as const;
        await notifier.tellOf(task, await notifier.followersOf(task), news);
      }
      await notifier.finish(sendNotification);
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
