import { Booking } from '../../../entities/booking';
import { BookingLink } from '../../../entities/booking-link';
import { passBookingsToHosts } from '../calendar/booking/booking.sql';
import { declineWaiting } from '../calendar/booking/delete-link';
import { release } from '../calendar/booking/moves';
import { dropInvitee } from '../calendar/events/events.sql';
import type { GuildTransaction } from '../kernel/guild-transaction';
import { without } from '../kernel/id-lists';

/**
 * Takes a member who is being removed out of other people's events and links, and tells the guests whom they were to
 * meet. Their own events, links, bookings and feed key go with the member's row.
 */
export async function leaveCalendar(tx: GuildTransaction, userId: string): Promise<void> {
  const upcoming = await tx.find(Booking, { hostId: userId, end: { $gt: tx.now }, eventId: { $ne: null } });
  await release(tx, upcoming, 'CANCELLED');
  await declineWaiting(tx, { ownerId: userId });

  const hosted = await tx.find(BookingLink, {
    ownerId: { $ne: userId },
    hostUserIds: { $contains: [userId] },
  });
  for (const link of hosted) {
    const others = without(link.hostUserIds, [userId]);
    tx.update('booking_link.updated', link, { hostUserIds: others.length > 0 ? others : [link.ownerId] });
  }
  await passBookingsToHosts(tx.sql, tx.guildId, userId);
  await dropInvitee(tx.sql, tx.guildId, userId);
}
