import { Booking } from '../../../../entities/booking';
import { BookingLink } from '../../../../entities/booking-link';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { release } from './moves';
import { AWAITING_ANSWER } from './statuses';

/** For links that are about to go, after which nobody could confirm their requests. */
export async function declineWaiting(
  tx: GuildTransaction,
  through: { linkId: string } | { ownerId: string },
) {
  const waiting = await tx.find(Booking, {
    ...through,
    status: { $in: AWAITING_ANSWER },
    start: { $gt: tx.now },
  });
  await release(tx, waiting, 'DECLINED', 'The booking link was withdrawn.');
}

/** Its confirmed bookings outlive it. Its owner needs no permission, or one who lost it would stay bookable. */
export const deleteLink = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const link = await tx.get(BookingLink, ref.id);
    await declineWaiting(tx, { linkId: link.id });
    await tx.em.nativeUpdate(Booking, { guildId: tx.guildId, linkId: link.id }, { linkId: null });
    return tx.remove('booking_link.deleted', link);
  });
