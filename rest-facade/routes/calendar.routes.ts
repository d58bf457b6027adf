import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { computed, describeAs, flatten, reshape } from '../reshape';
import { GUILD, Reply, route, RouteTable } from '../route';
import { matchesETag } from '../send';
import { id } from '../wire/types';

const EVENT = `${GUILD}/events/{eventId}`;
const FEED = `${GUILD}/calendar-feed`;

/** The names that a response uses count too, so that an event can be read, edited and sent back. */
const aliases = {
  repeatIntervalDays: ['repeatIntervalDays', 'repeat_interval_days'],
  repeatUntil: ['repeatEnd', 'repeat_until'],
};

/** Taken in the query string and in the body alike: one that was passed over would mean the whole series. */
const OCCURRENCE = ['occurrenceStart', 'scope'];

const example = { body: { title: 'Planning', start: '2027-03-04T10:00:00Z', end: '2027-03-04T11:00:00Z' } };

const accepted = z
  .union([z.boolean().nullable(), z.array(z.unknown()).nullable()], 'must be true or false')
  .transform((answer) => (Array.isArray(answer) ? undefined : answer))
  .optional()
  .describe("An invitee's answer. The list that a response holds here is ignored.");

const Event = graphql(`
  fragment Event on Event {
    id
    title
    location
    description
    start
    end
    allDay
    startDate
    endDate
    rrule
    invitees: inviteeIds
    accepted: acceptedIds
    declined: declinedIds
    creator: creatorId
    repeatEnd: repeatUntil
    repeatIntervalDays: repeatIntervalDays
    timezone
    tentative
  }
`);

// A task's deadline is listed in this shape too, and so decides what is optional.
reshape(Event, {
  isFromTask: computed(z.boolean(), () => false),
  repeated: computed(z.boolean(), (event) => !!(event.repeatIntervalDays ?? event.rrule)),
  occurrence_start: computed(
    z.string().optional().describe('In a range: names the occurrence, even after a move.'),
    () => null,
  ),
  timezone: computed(z.string().optional(), (event) => event.timezone),
  tentative: computed(z.boolean().optional(), (event) => event.tentative),
  date: computed(z.string().optional().describe('The day, for a deadline that is a plain date.'), () => null),
});

const AgendaEntry = graphql(
  `
    fragment AgendaEntry on AgendaEntry {
      event {
        ...Event
      }
      id
      title
      start
      end
      date
      occurrenceStart
      allDay
      startDate
      endDate
      location
      description
      accepted: acceptedIds
      declined: declinedIds
      isFromTask: isFromTask
      creator: creatorId
    }
  `,
  [Event],
);

flatten(AgendaEntry, 'event');
describeAs(AgendaEntry, Event);
reshape(AgendaEntry, {
  invitees: computed(z.array(id), ({ event }) => event?.invitees ?? []),
  repeated: computed(z.boolean(), ({ event }) => !!(event?.repeatIntervalDays ?? event?.rrule)),
});

const CalendarFeed = graphql(`
  fragment CalendarFeed on CalendarFeedAddress {
    calendarKey: calendarKey
    url
  }
`);

const FeedFields = graphql(`
  fragment FeedFields on CalendarFeed {
    ical
    etag
  }
`);

export const calendarRoutes = new RouteTable('Calendar', [
  route.post(`${GUILD}/events`, 'Create an event', {
    permission: 'CREATE_EVENTS',
    example,
    document: mutation('eventCreate', Event),
    aliases,
  }),
  route.get(EVENT, 'Get an event', {
    cached: true,
    document: query('guild.event', Event),
  }),
  route.put(EVENT, 'Update or answer an event', {
    example,
    document: mutation('eventUpdate', Event),
    query: OCCURRENCE,
    body: ['accepted', ...OCCURRENCE],
    required: ['title', 'start', 'end'],
    aliases,
    reads: { accepted },
  }),
  route.delete(EVENT, 'Delete an event', {
    document: mutation('eventDelete'),
    query: OCCURRENCE,
    body: OCCURRENCE,
  }),
  route.get('/calendar/events/{guildId}/{start}/{end}', 'List your events and deadlines in a range', {
    cached: true,
    document: query('guild.agenda', AgendaEntry),
    wrap: 'events',
  }),
  route.get(FEED, "Get your feed's address", {
    document: query('guild.calendarFeedAddress', CalendarFeed),
  }),
  route.post(`${FEED}/regenerate`, 'Give your feed a new address', {
    alsoReads: true,
    document: mutation('calendarFeedRegenerate', CalendarFeed),
  }),
  route.get('/calendar/{calendarKey}', 'Read an iCalendar feed', {
    public: true,
    headers: { 'If-None-Match': 'The ETag of the copy that the client has.' },
    document: query('calendarFeed', FeedFields),
    replies: {
      200: { description: 'The feed, with an ETag.', type: 'text/calendar' },
      304: { description: 'Unchanged since the ETag in If-None-Match.' },
    },
    answer: ({ ical, etag }, { request }) => {
      const headers = { etag, 'cache-control': 'private, no-cache' };
      if (matchesETag(request, etag)) return new Reply(304, headers);
      return new Reply(200, { ...headers, 'content-type': 'text/calendar; charset=utf-8' }, ical);
    },
  }),
]);
