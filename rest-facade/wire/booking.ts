import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { id, instant, named } from './fields';

export const bookingStatus = named([
  'PENDING',
  'RESCHEDULED',
  'CONFIRMED',
  'DECLINED',
  'CANCELLED',
  'EXPIRED',
]);

export const idAndName = z.object({ id, name: z.string() });

export const bookingState = z
  .object({ id, status: bookingStatus.out, start: instant, end: instant })
  .meta({ id: 'BookingStatus' });

export const booking = bookingState
  .extend({
    title: z.string().describe("The link's name when it was booked."),
    name: z.string(),
    email: z.string(),
    notes: z.string().optional(),
    timezone: z.string().optional(),
    location: z.string().optional(),
    host: idAndName,
    event_id: id.optional().describe('Until the status is final.'),
    calendarKey: z.string().optional().describe('Until the link is deleted.'),
  })
  .meta({ id: 'Booking' });

export const StateFields = graphql(`
  fragment BookingState on Booking {
    id
    status
    start
    end
  }
`);

export const BookingFields = graphql(
  `
    fragment BookingFields on Booking {
      ...BookingState
      title
      name
      email
      notes
      timezone
      location
      host {
        id
        name
      }
      event_id: eventId
      calendarKey
    }
  `,
  [StateFields],
);

export const bookingOf = <T extends ResultOf<typeof StateFields>>({ status, ...fields }: T) => ({
  ...fields,
  status: bookingStatus.of(status),
});
