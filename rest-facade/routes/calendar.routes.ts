import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { Reply, route, RouteTable } from '../route';
import { matchesETag } from '../send';
import { clearable, dateOrTime, GUILD, id, ids, instant, time } from '../wire/fields';
import { toInput } from '../wire/names';

const EVENT = `${GUILD}/events/{eventId}`;
const FEED = `${GUILD}/calendar-feed`;

const names = { inviteeIds: 'invitees' } as const;

const body = z.object({
  title: z.string(),
  start: time,
  end: time,
  location: clearable(z.string()),
  invitees: clearable(ids()),
  repeat_interval_days: clearable(z.int32()),
  repeat_until: clearable(dateOrTime),
  timezone: clearable(z.string()).describe("The zone of its repeats. At first the caller's."),
  repeatIntervalDays: clearable(z.int32()).describe('Stands in for `repeat_interval_days`.'),
  repeatEnd: clearable(dateOrTime).describe('Stands in for `repeat_until`.'),
});

/** The names that a response uses count too, so that an event can be read, edited and sent back. */
function eventInput({ repeatIntervalDays, repeatEnd, ...fields }: z.output<typeof body>) {
  const { repeat_interval_days = repeatIntervalDays, repeat_until = repeatEnd } = fields;
  return toInput({ ...fields, repeat_interval_days, repeat_until }, names);
}

const example = { body: { title: 'Planning', start: '2027-03-04T10:00:00Z', end: '2027-03-04T11:00:00Z' } };

const event = z
  .object({
    id,
    title: z.string(),
    location: z.string().optional(),
    start: instant,
    end: instant,
    isFromTask: z.boolean(),
    invitees: z.array(id),
    accepted: z.array(id),
    declined: z.array(id),
    creator: id,
    repeated: z.boolean(),
    repeatEnd: dateOrTime.optional(),
    repeatIntervalDays: z.int().optional(),
    timezone: z.string().optional(),
    tentative: z.boolean().optional().describe('It holds the slot of a booking that awaits an answer.'),
    date: z.string().optional().describe('The day, for a deadline that is a plain date.'),
  })
  .meta({ id: 'Event' });

const Fields = graphql(`
  fragment EventFields on Event {
    id
    title
    location
    start
    end
    invitees: inviteeIds
    accepted: acceptedIds
    declined: declinedIds
    creator: creatorId
    repeatEnd: repeatUntil
    repeatIntervalDays
    timezone
    tentative
  }
`);

const eventOf = (fields: ResultOf<typeof Fields>) => ({
  ...fields,
  isFromTask: false,
  repeated: fields.repeatIntervalDays !== null,
});

const DEADLINE = { invitees: [], accepted: [], declined: [], repeated: false };

const feedAddress = z.object({ calendarKey: z.string(), url: z.string() }).meta({ id: 'CalendarFeed' });

export const calendarRoutes = new RouteTable('Calendar', [
  route({
    method: 'POST',
    path: `${GUILD}/events`,
    summary: 'Create an event',
    permission: 'CREATE_EVENTS',
    body,
    example,
    names,
    response: event,
    document: graphql(
      `
        mutation CreateEvent($guildId: ID!, $input: EventCreateInput!) {
          eventCreate(guildId: $guildId, input: $input) {
            ...EventFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: eventInput(body) }),
    answer: (data) => eventOf(data.eventCreate),
  }),
  route({
    method: 'GET',
    path: EVENT,
    summary: 'Get an event',
    cached: true,
    response: event,
    document: graphql(
      `
        query GetEvent($guildId: ID!, $eventId: ID!) {
          guild(id: $guildId) {
            event(id: $eventId) {
              ...EventFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.event && eventOf(guild.event),
  }),
  route({
    method: 'PUT',
    path: EVENT,
    summary: 'Update or answer an event',
    body: body.extend({
      accepted: z
        .union([z.boolean(), z.array(z.unknown())], { error: 'must be true or false' })
        .nullish()
        .describe("An invitee's answer. The list that a response holds here is ignored."),
    }),
    example,
    names,
    response: event,
    document: graphql(
      `
        mutation UpdateEvent($guildId: ID!, $eventId: ID!, $input: EventUpdateInput!) {
          eventUpdate(guildId: $guildId, id: $eventId, input: $input) {
            ...EventFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body: { accepted, ...fields } }) => ({
      ...path,
      input: { ...eventInput(fields), accepted: Array.isArray(accepted) ? undefined : accepted },
    }),
    answer: (data) => eventOf(data.eventUpdate),
  }),
  route({
    method: 'DELETE',
    path: EVENT,
    summary: 'Delete an event',
    document: graphql(`
      mutation DeleteEvent($guildId: ID!, $eventId: ID!) {
        eventDelete(guildId: $guildId, id: $eventId)
      }
    `),
  }),
  route({
    method: 'GET',
    path: '/calendar/events/{guildId}/{start}/{end}',
    summary: 'List your events and deadlines in a range',
    cached: true,
    response: z.object({ events: z.array(event) }),
    document: graphql(
      `
        query ListEvents($guildId: ID!, $start: DateOrDateTime!, $end: DateOrDateTime!) {
          guild(id: $guildId) {
            agenda(start: $start, end: $end) {
              id
              title
              start
              end
              date
              isFromTask
              creator: creatorId
              event {
                ...EventFields
              }
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) =>
      guild && {
        events: guild.agenda.map(({ event, ...entry }) => ({
          ...(event ? eventOf(event) : DEADLINE),
          ...entry,
        })),
      },
  }),
  route({
    method: 'GET',
    path: FEED,
    summary: "Get your feed's address",
    response: feedAddress,
    document: graphql(`
      query GetFeedAddress($guildId: ID!) {
        guild(id: $guildId) {
          calendarFeedAddress {
            calendarKey
            url
          }
        }
      }
    `),
    answer: ({ guild }) => guild?.calendarFeedAddress,
  }),
  route({
    method: 'POST',
    path: `${FEED}/regenerate`,
    summary: 'Give your feed a new address',
    response: feedAddress,
    document: graphql(`
      mutation RegenerateFeed($guildId: ID!) {
        calendarFeedRegenerate(guildId: $guildId) {
          calendarKey
          url
        }
      }
    `),
    answer: (data) => data.calendarFeedRegenerate,
  }),
  route({
    method: 'GET',
    path: '/calendar/{calendarKey}',
    summary: 'Read an iCalendar feed',
    public: true,
    headers: { 'If-None-Match': 'The ETag of the copy that the client has.' },
    replies: {
      200: { description: 'The feed, with an ETag.', type: 'text/calendar' },
      304: { description: 'Unchanged since the ETag in If-None-Match.' },
    },
    document: graphql(`
      query ReadFeed($calendarKey: String!) {
        calendarFeed(calendarKey: $calendarKey) {
          ical
          etag
        }
      }
    `),
    answer: ({ calendarFeed: { ical, etag } }, { request }) => {
      const headers = { etag, 'cache-control': 'private, no-cache' };
      if (matchesETag(request, etag)) return new Reply(304, headers);
      return new Reply(200, { ...headers, 'content-type': 'text/calendar; charset=utf-8' }, ical);
    },
  }),
]);
