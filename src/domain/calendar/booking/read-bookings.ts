import type { FilterQuery } from '@mikro-orm/postgresql';
import { Booking } from '../../../../entities/booking';
import { BookingLink } from '../../../../entities/booking-link';
import type { Row } from '../../../../entities/columns';
import type { BookingListArgs } from '../../../../schema/booking';
import { notFound } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { sameSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { decodeCursor, encodeCursor, isInstant, pageOf, pageSize } from '../../kernel/paging';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { memberNames } from '../../people/members/read-members';
import { findBooking } from './booking.sql';
import { AWAITING_ANSWER, isOver, statusAt } from './statuses';
import { bookingToken } from './tokens';

export interface GuestRef {
  id: string;
  token: string;
}

export interface BookingView extends Row<Booking> {
  host: { id: string; name: string };
  calendarKey: string | undefined;
  isOver: boolean;
}

/** Reads what bookings show of other records, all at once: a guest has no way of their own to reach those. */
async function viewerOf(reader: Reader, bookings: Row<Booking>[]) {
  const names = await memberNames(reader, [...new Set(bookings.map(({ hostId }) => hostId))]);
  const links = await reader
    .children(BookingLink, { id: { $in: bookings.flatMap(({ linkId }) => linkId ?? []) } })
    .execute<Row<BookingLink>[]>();
  return (booking: Row<Booking>): BookingView => ({
    ...booking,
    status: statusAt(booking, reader.ctx.now),
    isOver: isOver(booking, reader.ctx.now),
    host: { id: booking.hostId, name: names.get(booking.hostId) ?? '' },
    calendarKey: links.find(({ id }) => id === booking.linkId)?.calendarKey,
  });
}

export const viewOf = async (reader: Reader, booking: Row<Booking>) =>
  (await viewerOf(reader, [booking]))(booking);

async function viewsBy(reader: Reader, field: 'id' | 'eventId', ids: string[]): Promise<BookingView[]> {
  const bookings = await reader.all(Booking, { [field]: { $in: ids.filter(isUuid) } });
  return bookings.length > 0 ? bookings.map(await viewerOf(reader, bookings)) : [];
}

export const bookingsByIds = (reader: Reader, ids: string[]) => viewsBy(reader, 'id', ids);

export const bookingsByEventIds = (reader: Reader, ids: string[]) => viewsBy(reader, 'eventId', ids);

/** Outwards from now: upcoming bookings with the soonest first, past ones with the latest first. */
async function pageByStart(reader: Reader, where: FilterQuery<Booking>, request: BookingListArgs) {
  const { now } = reader.ctx;
  const [order, beyond, end] =
    request.period === 'PAST'
      ? (['desc', '$lt', { $lte: now }] as const)
      : (['asc', '$gt', { $gt: now }] as const);
  const list = () => reader.select(Booking, { $and: [where, { end }] });
  const [start, id] = request.after == null ? [] : decodeCursor(request.after, [isInstant, isUuid]);
  const rest = start
    ? list().andWhere({ $or: [{ start: { [beyond]: start } }, { start, id: { [beyond]: id } }] })
    : list();
  const rows = await rest
    .orderBy({ start: order, id: order })
    .limit(pageSize(request.first) + 1)
    .execute<Row<Booking>[]>();
  return pageOf(rows, request, {
    cursorOf: (row) => encodeCursor([row.start, row.id]),
    count: () => list().getCount(),
  });
}

/** The bookings that the caller hosts or whose link they own. */
export async function listBookings(reader: Reader, request: BookingListArgs) {
  const { statuses, period } = request;
  const overdue = { status: { $in: AWAITING_ANSWER }, start: { $lte: reader.ctx.now } };
  const stored = { status: { $in: statuses ?? [] } };
  const having = statuses?.includes('EXPIRED') ? { $or: [stored, overdue] } : { ...stored, $not: overdue };
  const where = statuses ? having : {};
  const page = await (period ? pageByStart(reader, where, request) : reader.page(Booking, where, request));
  return { ...page, nodes: page.nodes.map(await viewerOf(reader, page.nodes)) };
}

/** A wrong token and an unknown booking are refused alike. */
export async function bookingOfGuest({ services }: Context, { id, token }: GuestRef): Promise<Row<Booking>> {
  const isTheirs = isUuid(id) && sameSecret(token, bookingToken(services, id.toLowerCase()));
  const [booking] = isTheirs ? await findBooking(services.db, id) : [];
  if (!booking) throw notFound('booking');
  return booking;
}

export async function readAsGuest(ctx: Context, ref: GuestRef): Promise<BookingView> {
  const booking = await bookingOfGuest(ctx, ref);
  return viewOf(await readAsSystem(ctx, booking.guildId), booking);
}
