import type { Booking } from '../../../../entities/booking';
import type { Instant } from '../../../../entities/columns';
import { DAY, HOUR, later } from '../../../platform/clock';

/**
 * Call it whenever a booking's status or start is set. A confirmed one is recalled a day ahead, or an hour ahead if
 * it is nearer than that already. The time is set past the log, since it is no news to anyone.
 */
export function planReminder(booking: Booking, now: Instant): void {
  const times = booking.status === 'CONFIRMED' ? [DAY, HOUR].map((ms) => later(booking.start, -ms)) : [];
  booking.remindAt = times.find((time) => time > now) ?? null;
}
