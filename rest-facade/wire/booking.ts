import { graphql } from '../graphql';

export const BookingStatus = graphql(`
  fragment BookingStatus on Booking {
    id
    status
    start
    end
  }
`);

export const Booking = graphql(
  `
    fragment Booking on Booking {
      ...BookingStatus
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
      eventId
      calendarKey: calendarKey
    }
  `,
  [BookingStatus],
);
