import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { route, RouteTable } from '../route';
import { Booking, BookingQuestion, BookingStatus } from '../wire/booking';

const LINKS = '/calendar/booking-links/{guildId}';
const LINK = `${LINKS}/{linkId}`;
const REQUESTS = `${LINKS}/requests`;

const permission = 'MANAGE_BOOKING_LINKS';
const example = { body: { name: 'Intro call', slot_duration_minutes: 30 } };

const BookingLink = graphql(
  `
    fragment BookingLink on BookingLink {
      id
      calendarKey: calendarKey
      url
      name
      description
      questions {
        ...BookingQuestion
      }
      slotDurationMinutes
      timezone
      availability {
        weekday
        start
        end
      }
      dateOverrides {
        date
        hours {
          start
          end
        }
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
  `,
  [BookingQuestion],
);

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
    query: ['statuses', 'period'],
    names: { statuses: 'status' },
    wrap: 'requests',
  }),
  route.get(`${REQUESTS}/by-event/{eventId}`, "Get an event's booking request", {
    document: query('guild.bookingOfEvent', Booking),
  }),
  route.post(`${REQUESTS}/{requestId}/confirm`, 'Confirm a booking request', {
    example: { body: {} },
    document: mutation('bookingConfirm', BookingStatus),
    body: ['start'],
    bodyIsOptional: true,
  }),
  route.post(`${REQUESTS}/{requestId}/decline`, 'Decline a booking request', {
    example: { body: {} },
    document: mutation('bookingDecline', BookingStatus),
    body: ['reason'],
    bodyIsOptional: true,
  }),
  route.post(`${REQUESTS}/{requestId}/cancel`, 'Cancel a booking as its host', {
    example: { body: { reason: 'I am ill.' } },
    document: mutation('bookingCancelAsHost', BookingStatus),
    body: ['reason'],
    bodyIsOptional: true,
  }),
]);
