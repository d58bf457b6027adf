import { z } from 'zod';
import { graphql } from '../graphql';
import { Reply, route, RouteTable } from '../route';
import { booking, BookingFields, bookingOf, bookingState, idAndName, StateFields } from '../wire/booking';
import { branding, BrandingFields } from '../wire/branding';
import { clearable, id, instant, queryNumber } from '../wire/fields';
import { toInput } from '../wire/names';

const PAGE = '/calendar/booking/{calendarKey}';
const REQUEST = '/calendar/booking/request/{requestId}';

const onPage = z.object({
  page_domain: z
    .string()
    .optional()
    .describe('Selects the branding and, once verified, the host in mailed links.'),
});

const withToken = z.object({ token: z.string().describe("The guest's token for this request.") });
const tokenExample = { token: '{bookingToken}' };

const slot = z.object({
  start: z.string().describe("RFC 3339 with any offset, or none for the guest's zone or else the link's."),
  host_user_id: clearable(id),
});

const page = z
  .object({
    user: idAndName,
    workspace: idAndName,
    link: z.object({
      name: z.string(),
      slot_duration_minutes: z.int(),
      timezone: z.string(),
      require_email_verification: z.boolean(),
    }),
    hosts: z.array(idAndName),
    branding: branding.optional(),
    availability: z.array(z.object({ start: instant, end: instant })),
  })
  .meta({ id: 'BookingPage' });

export const bookingRoutes = new RouteTable('Booking', [
  route({
    method: 'GET',
    path: PAGE,
    summary: 'Get a booking page with its free slots',
    public: true,
    query: onPage.extend({
      days: queryNumber(z.int().min(1).max(366)).optional().describe('From now; 14 if left out.'),
      preferred_host_user_id: z.string().min(1).optional(),
      reschedule_request_id: z.string().optional().describe('A request whose own slot is to count as free.'),
      reschedule_token: z.string().optional(),
    }),
    response: page,
    document: graphql(
      `
        query GetBookingPage(
          $calendarKey: String!
          $pageDomain: String
          $days: Int
          $preferredHostUserId: ID
          $rescheduleRequestId: ID
          $rescheduleToken: String
        ) {
          bookingPage(
            calendarKey: $calendarKey
            pageDomain: $pageDomain
            days: $days
            preferredHostUserId: $preferredHostUserId
            rescheduleRequestId: $rescheduleRequestId
            rescheduleToken: $rescheduleToken
          ) {
            user {
              id
              name
            }
            workspace {
              id
              name
            }
            link {
              name
              slot_duration_minutes: slotDurationMinutes
              timezone
              require_email_verification: requireEmailVerification
            }
            hosts {
              id
              name
            }
            branding {
              ...BrandingFields
            }
            availability {
              start
              end
            }
          }
        }
      `,
      [BrandingFields],
    ),
    variables: ({ path, query }) => ({ ...path, ...toInput(query) }),
    answer: (data) => data.bookingPage,
  }),
  route({
    method: 'POST',
    path: `${PAGE}/verify-email`,
    summary: 'Mail a guest a verification link',
    status: 202,
    public: true,
    query: onPage,
    body: z.object({ email: z.string() }),
    example: { body: { email: 'guest@example.com' } },
    response: z.object({ status: z.literal('accepted') }),
    document: graphql(`
      mutation SendBookingVerification($calendarKey: String!, $pageDomain: String, $email: String!) {
        bookingEmailVerificationSend(calendarKey: $calendarKey, pageDomain: $pageDomain, email: $email)
      }
    `),
    variables: ({ path, query, body }) => ({ ...path, ...toInput(query), ...body }),
    answer: () => ({ status: 'accepted' as const }),
  }),
  route({
    method: 'GET',
    path: `${PAGE}/verify-email/{token}`,
    summary: "Open a guest's verification link",
    public: true,
    response: z.object({ verified: z.boolean(), email: z.string(), verification_token: z.string() }),
    replies: { 303: { description: 'A browser is sent back to the booking page, verified.' } },
    document: graphql(`
      query OpenBookingVerification($calendarKey: String!, $token: String!) {
        bookingEmailVerification(calendarKey: $calendarKey, token: $token) {
          email
          verification_token: verificationToken
          pageUrl
        }
      }
    `),
    answer: ({ bookingEmailVerification: { pageUrl, ...proof } }, { request }) =>
      request.accepts('json', 'html') === 'html'
        ? new Reply(303, { location: pageUrl })
        : { verified: true, ...proof },
  }),
  route({
    method: 'POST',
    path: `${PAGE}/request`,
    summary: 'Request a booking',
    public: true,
    query: onPage,
    body: slot.extend({
      name: z.string(),
      email: z.string(),
      notes: clearable(z.string()),
      timezone: clearable(z.string()),
      verification_token: clearable(z.string()),
    }),
    example: { body: { name: 'Guest', email: 'guest@example.com', start: '2027-03-04T10:00:00Z' } },
    response: booking.extend({ token: z.string().describe("Given here and in the guest's mail only.") }),
    document: graphql(
      `
        mutation RequestBooking($calendarKey: String!, $pageDomain: String, $input: BookingCreateInput!) {
          bookingCreate(calendarKey: $calendarKey, pageDomain: $pageDomain, input: $input) {
            booking {
              ...BookingFields
            }
            token
          }
        }
      `,
      [BookingFields],
    ),
    variables: ({ path, query, body }) => ({ ...path, ...toInput(query), input: toInput(body) }),
    answer: ({ bookingCreate: { booking, token } }) => ({ ...bookingOf(booking), token }),
  }),
  route({
    method: 'GET',
    path: REQUEST,
    summary: 'Get a booking request as its guest',
    public: true,
    query: withToken,
    example: { query: tokenExample },
    response: booking,
    document: graphql(
      `
        query GetBooking($requestId: ID!, $token: String!) {
          booking(id: $requestId, token: $token) {
            ...BookingFields
          }
        }
      `,
      [BookingFields],
    ),
    variables: ({ path, query }) => ({ ...path, ...query }),
    answer: (data) => bookingOf(data.booking),
  }),
  route({
    method: 'POST',
    path: `${REQUEST}/cancel`,
    summary: 'Cancel a booking request',
    public: true,
    query: withToken,
    example: { query: tokenExample },
    response: bookingState,
    document: graphql(
      `
        mutation CancelBooking($requestId: ID!, $token: String!) {
          bookingCancel(id: $requestId, token: $token) {
            ...BookingState
          }
        }
      `,
      [StateFields],
    ),
    variables: ({ path, query }) => ({ ...path, ...query }),
    answer: (data) => bookingOf(data.bookingCancel),
  }),
  route({
    method: 'POST',
    path: `${REQUEST}/reschedule`,
    summary: 'Reschedule a booking request',
    public: true,
    query: withToken,
    body: slot,
    example: { query: tokenExample, body: { start: '2027-03-04T14:00:00Z' } },
    response: bookingState,
    document: graphql(
      `
        mutation RescheduleBooking($requestId: ID!, $token: String!, $input: BookingSlotInput!) {
          bookingReschedule(id: $requestId, token: $token, input: $input) {
            ...BookingState
          }
        }
      `,
      [StateFields],
    ),
    variables: ({ path, query, body }) => ({ ...path, ...query, input: toInput(body) }),
    answer: (data) => bookingOf(data.bookingReschedule),
  }),
]);
