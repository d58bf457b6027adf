import { Booking } from '../../../../entities/booking';
import { BookingLink } from '../../../../entities/booking-link';
import type { Instant, Row } from '../../../../entities/columns';
import { statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';

/** Returns a row if another of the host's bookings, in any guild, holds part of the span. */
export const findOverlappingHold = statement<
  [hostId: string, from: Instant, to: Instant, exceptBookingId: string],
  object
>(`
  select 1 from members m join bookings b on b.guild_id = m.guild_id and b.host_id = m.id
  where m.id = $1 and b.end > $2 and b.start < $3 and b.event_id is not null and b.id <> $4 limit 1`);

/** A guild's lock does not cover a host's other guilds. Every taker locks in id order, so none can deadlock. */
export const lockHosts = statement<[userIds: string[]]>(`
  select pg_advisory_xact_lock(hashtextextended('host ' || id, 0))
  from (select id from unnest($1::text[]) id order by id collate "C") hosts`);

export const findLinkByKey = statement<[calendarKey: string], Row<BookingLink>>(`
  select ${columnsOf(BookingLink, 'l')} from booking_links l where l.calendar_key = $1`);

export const findBooking = statement<[id: string], Row<Booking>>(`
  select ${columnsOf(Booking, 'b')} from bookings b where b.id = $1`);

export const passBookingsToHosts = statement<[guildId: string, ownerId: string]>(`
  update bookings set owner_id = host_id, link_id = null where guild_id = $1 and owner_id = $2`);

export const findGuildsWithDueReminders = statement<[now: Instant], { guildId: string }>(`
  select distinct guild_id as "guildId" from bookings where remind_at <= $1`);
