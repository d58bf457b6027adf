import type { ResultOf, VariablesOf } from 'gql.tada';
import { graphql } from '../../client/graphql';

export const AGENDA = graphql(`
  query Agenda($guildId: ID!, $start: DateOrDateTime!, $end: DateOrDateTime!) {
    guild(id: $guildId) {
      agenda(start: $start, end: $end) {
        id
        occurrenceStart
        title
        start
        end
        date
        allDay
        startDate
        endDate
        location
        description
        creatorId
        acceptedIds
        declinedIds
        event {
          start
          timezone
          rrule
          repeatIntervalDays
          repeatUntil
          inviteeIds
          tentative
          booking {
            name
            email
          }
        }
      }
    }
  }
`);

export const OUTSIDE_BUSY = graphql(`
  query OutsideBusy($guildId: ID!, $start: DateOrDateTime!, $end: DateOrDateTime!) {
    guild(id: $guildId) {
      outsideCalendars {
        name
        busy(start: $start, end: $end) {
          start
          end
        }
      }
    }
  }
`);

export const CREATE_EVENT = graphql(`
  mutation CreateEvent($guildId: ID!, $input: EventCreateInput!) {
    eventCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

export const UPDATE_EVENT = graphql(`
  mutation UpdateEvent(
    $guildId: ID!
    $id: ID!
    $occurrenceStart: DateTime
    $scope: EventScope
    $input: EventUpdateInput!
  ) {
    eventUpdate(guildId: $guildId, id: $id, occurrenceStart: $occurrenceStart, scope: $scope, input: $input) {
      id
    }
  }
`);

export const DELETE_EVENT = graphql(`
  mutation DeleteEvent($guildId: ID!, $id: ID!, $occurrenceStart: DateTime, $scope: EventScope) {
    eventDelete(guildId: $guildId, id: $id, occurrenceStart: $occurrenceStart, scope: $scope)
  }
`);

/** An occurrence, or a deadline. */
export type Entry = NonNullable<ResultOf<typeof AGENDA>['guild']>['agenda'][number];
export type Series = NonNullable<Entry['event']>;
export type Occurrence = Entry & { event: Series };
export type OutsideCalendar = NonNullable<ResultOf<typeof OUTSIDE_BUSY>['guild']>['outsideCalendars'][number];
export type Scope = NonNullable<VariablesOf<typeof DELETE_EVENT>['scope']>;

/** Dates, both included, for whole days, and otherwise instants. */
export interface Times {
  allDay: boolean;
  start: string;
  end: string;
}

export const isOccurrence = (entry: Entry): entry is Occurrence => entry.event !== null;

export const isRepeated = ({ event }: Entry) => Boolean(event?.rrule ?? event?.repeatIntervalDays);

/** It stays the same when the entry is moved. */
export const keyOf = (entry: Entry) =>
  isRepeated(entry) ? `${entry.id}@${entry.occurrenceStart}` : entry.id;

export const timesOf = ({ allDay, start, end, startDate, endDate }: Entry): Times => ({
  allDay,
  start: startDate ?? start,
  end: endDate ?? end,
});

/** The variables that name an occurrence in a write. */
export const naming = (guildId: string, entry: Entry, scope: Scope = 'ALL') => ({
  guildId,
  id: entry.id,
  ...(isRepeated(entry) && { occurrenceStart: entry.occurrenceStart, scope }),
});
