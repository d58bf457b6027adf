import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { route, RouteTable } from '../route';
import { Booking, BookingStatus } from '../wire/booking';

const LINKS = '/calendar/booking-links/{guildId}';
const LINK = `${LINKS}/{linkId}`;
const REQUESTS = `${LINKS}/requests`;

const permission = 'MANAGE_BOOKING_LINKS';
const example = { body: { name: 'Intro call', slot_duration_minutes: 30 } };

const BookingLink = graphql(`
  fragment BookingLink on BookingLink {
    id
    calendarKey: calendarKey
    url
    name
    slotDurationMinutes
    timezone
    availability {
      weekday
      start
      end
    }
    slotStepMinutes
    bufferMinutes
    minimumNoticeMinutes
    maxAdvanceDays
    maxPerDay
    autoConfirm
    requireEmailVerification
    location
    hostUserIds
  }
`);

export const bookingLinkRoutes = new RouteTable('Booking links', [
  route.get(LINKS, 'List your booking links', {
    cached: true,
    document: query('guild.bookingLinks', BookingLink),
  }),
  route.post(LINKS, 'Create a booking link', {
    permission,
    example,
    document: mutation('bookingLinkCreate', BookingLink),
  }),
  route.put(LINK, 'Update a booking link', {
    permission,
    example,
    document: mutation('bookingLinkUpdate', BookingLink),
  }),
  route.delete(LINK, 'Delete a booking link', {
    document: mutation('bookingLinkDelete'),
    response: z.object({}),
    answer: () => ({}),
  }),
  route.post(`${LINK}/regenerate`, 'Give a booking link a new key', {
    permission,
    document: mutation('bookingLinkRegenerate', BookingLink),
  }),
  route.get(REQUESTS, 'List your booking requests', {
    document: query('guild.bookings', Booking),
    query: ['statuses'],
    names: { statuses: 'status' },
    wrap: 'requests',
  }),
  route.get(`${REQUESTS}/by-event/{eventId}`, "Get an event's booking request", {
    document: query('guild.bookingOfEvent', Booking),
  }),
  route.post(`${REQUESTS}/{requestId}/confirm`, 'Confirm a booking request', {
    document: mutation('bookingConfirm', BookingStatus),
  }),
  route.post(`${REQUESTS}/{requestId}/decline`, 'Decline a booking request', {
    document: mutation('bookingDecline', BookingStatus),
  }),
]);
