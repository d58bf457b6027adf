import { graphql, type ResultOf } from '../../client/graphql';
import { BASE_PATH } from '../shell/base-path';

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
        description
        questions {
          id
          label
          required
          choices
        }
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

const askedDomain = new URLSearchParams(location.search).get('page_domain');

/** Chooses the branding: by the query, or else by the host that the page was opened on. */
export const pageDomain = askedDomain ?? location.hostname;

/** The address of another of the guest's pages, with the same branding. */
export function guestHref(path: string, fields: Record<string, string> = {}): string {
  const query = new URLSearchParams({ ...fields, ...(askedDomain && { page_domain: askedDomain }) });
  return query.size > 0 ? `${BASE_PATH}${path}?${query}` : BASE_PATH + path;
}

export const SLOT_TAKEN = 'Someone else has just taken that time. Please choose another.';
