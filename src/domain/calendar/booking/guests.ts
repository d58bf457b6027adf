import { Booking } from '../../../../entities/booking';
import { BookingLink } from '../../../../entities/booking-link';
import type { Instant, Row } from '../../../../entities/columns';
import { BookingCreateInput, type BookingKeyArgs, BookingSlotInput } from '../../../../schema/booking';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { DAY, later } from '../../../platform/clock';
import { fieldErrors } from '../../../platform/errors';
import { digest } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { without } from '../../kernel/id-lists';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuildAsSystem } from '../../kernel/write';
import { readInstant } from '../../text/parse-times';
import { insertEvent, reviseEvent } from '../events/events';
import { prepareOutsideCalendars } from '../outside/before-booking';
import { chooseHosts, hostsOf } from './hosts';
import { linkByKey, linkIn, linksByIds } from './links';
import { mailBothSides } from './mail';
import { eventOf, move } from './moves';
import { siteOf } from './page';
import { answersTo } from './questions';
import { BOOKING_MAILS, rateLimitClient, rateLimitRecipient } from './rate-limits';
import { bookingOfGuest, type GuestRef, viewOf } from './read-bookings';
import { planReminder } from './reminders';
import { claimSlot } from './slots';
import { refusedMove, requireMove } from './statuses';
import { bookingToken, bookingUrl, provesEmail } from './tokens';

// What a guest can do. They have no account: a link's key lets them ask, and a booking's token lets them change it.

/** An event's title is a name, and so must fit where names do. */
const eventTitle = (link: string, guest: string) => Array.from(`${link}: ${guest}`).slice(0, 200).join('');

function requireVerified(ctx: Context, linkId: string, email: string, proof?: string | null): void {
  if (proof && provesEmail(ctx.services, proof, { linkId, email }, ctx.now)) return;
  const message = 'must come from a recent verification mail to this address';
  throw fieldErrors('EMAIL_NOT_VERIFIED', [{ field: 'verificationToken', message }]);
}

/** Comes before the transaction, since it may wait for other servers. */
async function consultOutsideCalendars(reader: Reader, link: Row<BookingLink>, start: Instant) {
  const { now } = reader.ctx;
  if (start >= now && start < later(now, link.maxAdvanceDays * DAY))
    await prepareOutsideCalendars(reader, link.hostUserIds, start);
}

export async function requestBooking(
  ctx: Context,
  page: BookingKeyArgs,
  given: Unchecked<BookingCreateInput>,
) {
  const {
    start: startText,
    hostUserId,
    verificationToken,
    retryKey,
    answers: givenAnswers,
    ...guest
  } = validateInput(BookingCreateInput, given);
  await rateLimitClient(ctx);
  const found = await linkByKey(ctx, page.calendarKey);
  const start = readInstant('start', startText, guest.timezone ?? found.timezone);
  if (found.requireEmailVerification) requireVerified(ctx, found.id, guest.email, verificationToken);
  await rateLimitRecipient(ctx, BOOKING_MAILS, found.guildId, guest.email);
  await consultOutsideCalendars(await readAsSystem(ctx, found.guildId), found, start);

  return inGuildAsSystem(
    ctx,
    found.guildId,
    async (tx) => {
      const link = await linkIn(tx, found);
      const site = await siteOf(tx, page.pageDomain);
      const receiptFor = async (booking: Booking) => ({
        booking: await viewOf(tx, booking),
        token: bookingToken(tx.services, booking.id),
        url: bookingUrl(tx.services, site.baseUrl, booking.id),
      });
      const retryHash = retryKey ? digest(retryKey) : null;
      const recent = { linkId: link.id, createdAt: { $gt: later(tx.now, -DAY) } };
      const [earlier] = retryHash ? await tx.find(Booking, { ...recent, retryHash }) : [];
      if (earlier) return receiptFor(earlier);

      const answers = answersTo(link.questions, givenAnswers ?? []);
      const hostIds = chooseHosts((await hostsOf(tx, link)).hosts, hostUserId, 'hostUserId');
      const { hostId, end } = await claimSlot(tx, { link, hostIds }, start);
      const meeting = { start, end, location: link.location };
      const event = insertEvent(tx, {
        ...meeting,
        title: eventTitle(link.name, guest.name),
        timezone: link.timezone,
        creatorId: hostId,
        tentative: !link.autoConfirm,
      });
      const booking = tx.create(Booking, {
        ...meeting,
        ...guest,
        answers,
        title: link.name,
        status: link.autoConfirm ? 'CONFIRMED' : 'PENDING',
        linkId: link.id,
        eventId: event.id,
        ownerId: link.ownerId,
        hostId,
        pageDomain: site.domain,
        retryHash,
        createdAt: tx.now,
      });
      planReminder(booking, tx.now);
      tx.record('booking.created', booking);
      await mailBothSides(tx, [{ booking, event }]);
      return receiptFor(booking);
    },
    { secret: true },
  );
}

export async function cancelBooking(ctx: Context, ref: GuestRef) {
  await rateLimitClient(ctx);
  const { guildId, id } = await bookingOfGuest(ctx, ref);
  return inGuildAsSystem(ctx, guildId, async (tx) => move(tx, await tx.get(Booking, id), 'CANCELLED'));
}

/** Swaps the old slot for the new one, or keeps the old. The host stays the same if they are free. */
export async function rescheduleBooking(ctx: Context, ref: GuestRef, given: Unchecked<BookingSlotInput>) {
  const input = validateInput(BookingSlotInput, given);
  await rateLimitClient(ctx);
  const found = await bookingOfGuest(ctx, ref);
  await rateLimitRecipient(ctx, BOOKING_MAILS, found.guildId, found.email);
  const startIn = ({ timezone }: Row<BookingLink>) =>
    readInstant('start', input.start, input.timezone ?? found.timezone ?? timezone);
  const reader = await readAsSystem(ctx, found.guildId);
  for (const link of await linksByIds(reader, found.linkId ? [found.linkId] : []))
    await consultOutsideCalendars(reader, link, startIn(link));

  return inGuildAsSystem(ctx, found.guildId, async (tx) => {
    const booking = await tx.get(Booking, found.id);
    const formerHostId = booking.hostId;
    requireMove(booking, 'RESCHEDULED', tx.now);
    if (!booking.linkId) throw refusedMove('RESCHEDULED', 'its link has been deleted');
    const link = await tx.get(BookingLink, booking.linkId);
    const start = startIn(link);
    const timezone = input.timezone ?? booking.timezone;
    if (start === booking.start && (input.hostUserId ?? formerHostId) === formerHostId) {
      booking.timezone = timezone;
      return viewOf(tx, booking);
    }

    const chosen = chooseHosts((await hostsOf(tx, link)).hosts, input.hostUserId, 'hostUserId');
    const hostIds = chosen.includes(formerHostId)
      ? [formerHostId, ...without(chosen, [formerHostId])]
      : chosen;
    const { hostId, end } = await claimSlot(tx, { link, hostIds, moving: booking }, start);
    const event = await eventOf(tx, booking);
    const status = link.autoConfirm ? 'CONFIRMED' : 'RESCHEDULED';
    tx.update('booking.updated', booking, { start, end, hostId, status, timezone });
    planReminder(booking, tx.now);
    reviseEvent(tx, event, { start, end, creatorId: hostId, tentative: !link.autoConfirm });
    await mailBothSides(tx, [{ booking, event, changed: true, formerHostId }]);
    return viewOf(tx, booking);
  });
}
