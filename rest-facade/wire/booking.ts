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
      answers {
        questionId
        label
        text
      }
      reason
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

export const BookingQuestion = graphql(`
  fragment BookingQuestion on BookingQuestion {
    id
    label
    required
    choices
  }
`);
