import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { flatten } from '../reshape';
import { Reply, route, RouteTable } from '../route';
import { Booking, BookingQuestion, BookingStatus } from '../wire/booking';
import { BrandingFields } from '../wire/branding';
import { queryNumber } from '../wire/types';

const PAGE = '/calendar/booking/{calendarKey}';
const REQUEST = '/calendar/booking/request/{requestId}';

const withToken = { token: '{bookingToken}' };
const start = z
  .string()
  .describe("RFC 3339 with any offset, or none for the guest's zone or else the link's.");

const BookingPage = graphql(
  `
    fragment BookingPage on BookingPage {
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
        description
        questions {
          ...BookingQuestion
        }
        slotDurationMinutes
        timezone
        requireEmailVerification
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
  `,
  [BookingQuestion, BrandingFields],
);

const ProofFields = graphql(`
  fragment ProofFields on VerifiedEmail {
    email
    verification_token: verificationToken
    pageUrl
  }
`);

const ReceiptFields = graphql(
  `
    fragment ReceiptFields on BookingReceipt {
      booking {
        ...Booking
      }
      token
    }
  `,
  [Booking],
);

flatten(ReceiptFields, 'booking');

export const bookingRoutes = new RouteTable('Booking', [
  route.get(PAGE, 'Get a booking page with its free slots', {
    public: true,
    document: query('bookingPage', BookingPage),
    query: ['pageDomain', 'days', 'preferredHostUserId', 'rescheduleRequestId', 'rescheduleToken'],
    reads: {
      days: queryNumber(z.int().min(1).max(366)).optional(),
      preferred_host_user_id: z.string().min(1).optional(),
    },
  }),
  route.post(`${PAGE}/verify-email`, 'Mail a guest a verification link', {
    status: 202,
    public: true,
    example: { body: { email: 'guest@example.com' } },
    document: mutation('bookingEmailVerificationSend'),
    query: ['pageDomain'],
    response: z.object({ status: z.literal('accepted') }),
    answer: () => ({ status: 'accepted' as const }),
  }),
  route.get(`${PAGE}/verify-email/{token}`, "Open a guest's verification link", {
    public: true,
    document: query('bookingEmailVerification', ProofFields),
    response: z.object({ verified: z.boolean(), email: z.string(), verification_token: z.string() }),
    replies: { 303: { description: 'A browser is sent back to the booking page, verified.' } },
    answer: ({ pageUrl, ...proof }, { request }) =>
      request.accepts('json', 'html') === 'html'
        ? new Reply(303, { location: pageUrl })
        : { verified: true, ...proof },
  }),
  route.post(`${PAGE}/request`, 'Request a booking', {
    public: true,
    example: { body: { name: 'Guest', email: 'guest@example.com', start: '2027-03-04T10:00:00Z' } },
    document: mutation('bookingCreate', ReceiptFields),
    query: ['pageDomain'],
    body: ['hostUserId', 'verificationToken'],
    reads: { start },
  }),
  route.get(REQUEST, 'Get a booking request as its guest', {
    public: true,
    example: { query: withToken },
    document: query('booking', Booking),
  }),
  route.post(`${REQUEST}/cancel`, 'Cancel a booking request', {
    public: true,
    example: { query: withToken },
    document: mutation('bookingCancel', BookingStatus),
    query: ['token'],
  }),
  route.post(`${REQUEST}/reschedule`, 'Reschedule a booking request', {
    public: true,
    example: { query: withToken, body: { start: '2027-03-04T14:00:00Z' } },
    document: mutation('bookingReschedule', BookingStatus),
    query: ['token'],
    body: ['hostUserId', 'timezone'],
    reads: { start },
  }),
]);
