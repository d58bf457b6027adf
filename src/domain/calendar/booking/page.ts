import type { BookingLink } from '../../../../entities/booking-link';
import type { Instant, Row } from '../../../../entities/columns';
import { BookingPageArgs } from '../../../../schema/booking';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { DAY, instantOf } from '../../../platform/clock';
import { invalid, notFound } from '../../../platform/errors';
import { ENTRY_BYTES } from '../../../platform/weight';
import type { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { eachGivingWay } from '../../kernel/slices';
import { PUBLIC_READ_COST, spend } from '../events/budget';
import { brandingOf } from '../page-domains/branding';
import { startsIn } from './availability';
import { chooseHosts, hostsOf } from './hosts';
import { linkByKey } from './links';
import { bookingOfGuest } from './read-bookings';
import { findSlots } from './slots';

const DEFAULT_DAYS = 14;

/** Where a guest's links lead: to the domain that they came through, if it is the guild's and is verified. */
export const siteOf = async (reader: Reader, pageDomain: string | null | undefined) =>
  (await brandingOf(reader, pageDomain)) ?? { domain: null, baseUrl: reader.services.urls.base };

async function bookingToMove(ctx: Context, link: Row<BookingLink>, request: BookingPageArgs) {
  const { rescheduleRequestId: id, rescheduleToken: token } = request;
  if (!id && !token) return undefined;
  if (!id) throw invalid('rescheduleRequestId', 'is required with its token');
  if (!token) throw invalid('rescheduleToken', 'is required with the request to reschedule');
  const booking = await bookingOfGuest(ctx, { id, token });
  if (booking.linkId !== link.id) throw notFound('booking');
  return booking;
}

/** All that a stranger learns from a link's key. It tells nothing of what fills the times that are not offered. */
export async function readBookingPage(ctx: Context, given: Unchecked<BookingPageArgs>) {
  const { days = DEFAULT_DAYS, ...request } = validateInput(BookingPageArgs, given);
  const link = await linkByKey(ctx, request.calendarKey);
  const starts = startsIn(link, Math.min(days, link.maxAdvanceDays));
  spend(ctx, PUBLIC_READ_COST + starts, 'days');
  const reader = await readAsSystem(ctx, link.guildId);
  await ctx.memory?.take(starts * ENTRY_BYTES);
  const { owner, hosts } = await hostsOf(reader, link);
  if (!owner) throw notFound('booking link');

  const hostIds = chooseHosts(hosts, request.preferredHostUserId, 'preferredHostUserId');
  const moving = await bookingToMove(ctx, link, request);
  const now = Date.parse(ctx.now);
  const slots = await findSlots(reader, { link, hostIds, moving }, now, {
    start: now,
    end: now + days * DAY,
  });
  const availability: { start: Instant; end: Instant }[] = [];
  await eachGivingWay(link.guildId, slots, ({ start, end }) =>
    availability.push({ start: instantOf(start), end: instantOf(end) }),
  );
  return {
    user: owner,
    workspace: reader.guild,
    link,
    hosts,
    branding: await brandingOf(reader, request.pageDomain),
    availability,
  };
}
