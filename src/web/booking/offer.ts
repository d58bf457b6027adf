import { graphql, type ResultOf } from '../api/graphql';

export const OFFER = graphql(`
  query BookingOffer($calendarKey: String!, $pageDomain: String) {
    bookingPage(calendarKey: $calendarKey, pageDomain: $pageDomain, days: 1) {
      user {
        name
      }
      hosts {
        id
        name
      }
      workspace {
        name
        language
        dateFormat
        weekStartDay
      }
      link {
        name
        slotDurationMinutes
        maxAdvanceDays
        requireEmailVerification
      }
      branding {
        name
        primaryColor
        logoUrl
        backgroundUrl
      }
    }
  }
`);

export type Offer = ResultOf<typeof OFFER>['bookingPage'];

/** Chooses the branding: by the query, or else by the host that the page was opened on. */
export const pageDomain = new URLSearchParams(location.search).get('page_domain') ?? location.hostname;

export const SLOT_TAKEN = 'Someone else has just taken that time. Please choose another.';
