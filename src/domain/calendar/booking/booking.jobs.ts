import { Booking } from '../../../../entities/booking';
import { BookingVerification } from '../../../../entities/booking-verification';
import { HOUR, MINUTE } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';
import { ignoreGone } from '../../kernel/gone';
import { guildSweep } from '../../kernel/guild-sweep';
import { inGuildAsSystem } from '../../kernel/write';
import { findGuildsWithDueReminders } from './booking.sql';
import { mailBothSides } from './mail';
import { release, withEvents } from './moves';
import { AWAITING_ANSWER } from './statuses';

const BATCH = 100;

export const expireBookings = new Sweep('expire-bookings', MINUTE, async (ctx) => {
  const overdue = { status: { $in: AWAITING_ANSWER }, start: { $lte: ctx.now } };
  for (;;) {
    const due = await ctx.services.db.em
      .createQueryBuilder(Booking)
      .select(['guildId', 'id'])
      .where(overdue)
      .limit(BATCH)
      .execute<Pick<Booking, 'guildId' | 'id'>[]>();
    for (const { guildId, id } of due) {
      await inGuildAsSystem(ctx, guildId, async (tx) => {
        // It may have been answered or moved since, or have expired on another node.
        await release(tx, await tx.find(Booking, { id, ...overdue }), 'EXPIRED');
      }).catch(ignoreGone);
    }
    if (due.length < BATCH) return;
  }
});

export const [sweepBookingReminders, remindOfBookings] = guildSweep('remind-of-bookings', {
  everyMs: MINUTE,
  findGuilds: findGuildsWithDueReminders,
  async step(tx) {
    const due = await tx.findBriefs(Booking, { remindAt: { $lte: tx.now } }, BATCH);
    for (const booking of due) booking.remindAt = null;
    // After a pause of the service, some will have begun.
    const ahead = await withEvents(
      tx,
      due.filter(({ start }) => start > tx.now),
    );
    await mailBothSides(
      tx,
      ahead.map((held) => ({ ...held, isReminder: true })),
    );
    return due.length === BATCH;
  },
});

export const dropVerifications = new Sweep('drop-booking-verifications', HOUR, async ({ services, now }) => {
  await services.db.em.nativeDelete(BookingVerification, { expiresAt: { $lte: now } });
});
