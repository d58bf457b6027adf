import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import { booking, BookingFields, bookingOf, bookingState, bookingStatus, StateFields } from '../wire/booking';
import {
  clearable,
  id,
  ids,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
  weekday,
} from '../wire/fields';
import { toInput } from '../wire/names';

const LINKS = '/calendar/booking-links/{guildId}';
const LINK = `${LINKS}/{linkId}`;
const REQUESTS = `${LINKS}/requests`;

const hours = {
  start: z.string().describe("A time such as 09:00, in the link's zone."),
  end: z.string().describe('One that is not after the start is on the next day.'),
};

const body = z.object({
  name: z.string(),
  slot_duration_minutes: z.int32(),
  timezone: clearable(z.string()),
  availability: clearable(listOf(z.object({ weekday: weekday.in, ...hours }), 70)),
  slot_step_minutes: clearable(z.int32()),
  buffer_minutes: clearable(z.int32()),
  minimum_notice_minutes: clearable(z.int32()),
  max_advance_days: clearable(z.int32()),
  max_per_day: clearable(z.int32()),
  auto_confirm: clearable(z.boolean()),
  require_email_verification: clearable(z.boolean()),
  location: clearable(z.string()),
  host_user_ids: clearable(ids(50)),
});

const example = { body: { name: 'Intro call', slot_duration_minutes: 30 } };

const link = z
  .object({
    id,
    calendarKey: z.string(),
    url: z.string(),
    name: z.string(),
    slot_duration_minutes: z.int(),
    timezone: z.string(),
    availability: z.array(z.object({ weekday: weekday.out, ...hours })),
    slot_step_minutes: z.int(),
    buffer_minutes: z.int(),
    minimum_notice_minutes: z.int(),
    max_advance_days: z.int(),
    max_per_day: z.int().optional(),
    auto_confirm: z.boolean(),
    require_email_verification: z.boolean(),
    location: z.string().optional(),
    host_user_ids: z.array(id),
  })
  .meta({ id: 'BookingLink' });

const Fields = graphql(`
  fragment BookingLinkFields on BookingLink {
    id
    calendarKey
    url
    name
    slot_duration_minutes: slotDurationMinutes
    timezone
    availability {
      weekday
      start
      end
    }
    slot_step_minutes: slotStepMinutes
    buffer_minutes: bufferMinutes
    minimum_notice_minutes: minimumNoticeMinutes
    max_advance_days: maxAdvanceDays
    max_per_day: maxPerDay
    auto_confirm: autoConfirm
    require_email_verification: requireEmailVerification
    location
    host_user_ids: hostUserIds
  }
`);

const linkOf = (fields: ResultOf<typeof Fields>) => ({
  ...fields,
  availability: fields.availability.map((open) => ({ ...open, weekday: weekday.of(open.weekday) })),
});

export const bookingLinkRoutes = new RouteTable('Booking links', [
  route({
    method: 'GET',
    path: LINKS,
    summary: 'List your booking links',
    cached: true,
    response: z.object({ booking_links: z.array(link) }),
    document: graphql(
      `
        query ListBookingLinks($guildId: ID!) {
          guild(id: $guildId) {
            bookingLinks {
              ...BookingLinkFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild && { booking_links: guild.bookingLinks.map(linkOf) },
  }),
  route({
    method: 'POST',
    path: LINKS,
    summary: 'Create a booking link',
    permission: 'MANAGE_BOOKING_LINKS',
    body,
    example,
    response: link,
    document: graphql(
      `
        mutation CreateBookingLink($guildId: ID!, $input: BookingLinkCreateInput!) {
          bookingLinkCreate(guildId: $guildId, input: $input) {
            ...BookingLinkFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => linkOf(data.bookingLinkCreate),
  }),
  route({
    method: 'PUT',
    path: LINK,
    summary: 'Update a booking link',
    permission: 'MANAGE_BOOKING_LINKS',
    body: body.partial(),
    example,
    response: link,
    document: graphql(
      `
        mutation UpdateBookingLink($guildId: ID!, $linkId: ID!, $input: BookingLinkUpdateInput!) {
          bookingLinkUpdate(guildId: $guildId, id: $linkId, input: $input) {
            ...BookingLinkFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => linkOf(data.bookingLinkUpdate),
  }),
  route({
    method: 'DELETE',
    path: LINK,
    summary: 'Delete a booking link',
    response: z.object({}),
    document: graphql(`
      mutation DeleteBookingLink($guildId: ID!, $linkId: ID!) {
        bookingLinkDelete(guildId: $guildId, id: $linkId)
      }
    `),
    answer: () => ({}),
  }),
  route({
    method: 'POST',
    path: `${LINK}/regenerate`,
    summary: 'Give a booking link a new key',
    permission: 'MANAGE_BOOKING_LINKS',
    response: link,
    document: graphql(
      `
        mutation RegenerateBookingLink($guildId: ID!, $linkId: ID!) {
          bookingLinkRegenerate(guildId: $guildId, id: $linkId) {
            ...BookingLinkFields
          }
        }
      `,
      [Fields],
    ),
    answer: (data) => linkOf(data.bookingLinkRegenerate),
  }),
  route({
    method: 'GET',
    path: REQUESTS,
    summary: 'List your booking requests',
    query: pageQuery.extend({ status: bookingStatus.in.optional() }),
    response: z.object({ requests: z.array(booking), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListBookings($guildId: ID!, $statuses: [BookingStatus!], $first: Int, $after: String) {
          guild(id: $guildId) {
            bookings(statuses: $statuses, first: $first, after: $after) {
              nodes {
                ...BookingFields
              }
              pageInfo {
                hasNextPage
                endCursor
              }
            }
          }
        }
      `,
      [BookingFields],
    ),
    variables: ({ path, query }) => ({
      ...path,
      ...pageVariables(query),
      statuses: query.status && [query.status],
    }),
    answer: ({ guild }) =>
      guild && { requests: guild.bookings.nodes.map(bookingOf), next_cursor: nextCursorOf(guild.bookings) },
  }),
  route({
    method: 'GET',
    path: `${REQUESTS}/by-event/{eventId}`,
    summary: "Get an event's booking request",
    response: booking,
    document: graphql(
      `
        query GetBookingOfEvent($guildId: ID!, $eventId: ID!) {
          guild(id: $guildId) {
            bookingOfEvent(eventId: $eventId) {
              ...BookingFields
            }
          }
        }
      `,
      [BookingFields],
    ),
    answer: ({ guild }) => guild?.bookingOfEvent && bookingOf(guild.bookingOfEvent),
  }),
  route({
    method: 'POST',
    path: `${REQUESTS}/{requestId}/confirm`,
    summary: 'Confirm a booking request',
    response: bookingState,
    document: graphql(
      `
        mutation ConfirmBooking($guildId: ID!, $requestId: ID!) {
          bookingConfirm(guildId: $guildId, id: $requestId) {
            ...BookingState
          }
        }
      `,
      [StateFields],
    ),
    answer: (data) => bookingOf(data.bookingConfirm),
  }),
  route({
    method: 'POST',
    path: `${REQUESTS}/{requestId}/decline`,
    summary: 'Decline a booking request',
    response: bookingState,
    document: graphql(
      `
        mutation DeclineBooking($guildId: ID!, $requestId: ID!) {
          bookingDecline(guildId: $guildId, id: $requestId) {
            ...BookingState
          }
        }
      `,
      [StateFields],
    ),
    answer: (data) => bookingOf(data.bookingDecline),
  }),
]);
