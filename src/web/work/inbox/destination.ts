import { DateTime } from 'luxon';
import { graphql } from '../../../client/graphql';
import { read } from '../../api/client';
import { AGENDA, keyOf } from '../../calendar/operations';
import type { Directory } from '../../live/directory';
import { placeHref, sectionHref } from '../../shell/addresses';
import type { Notification } from './notifications';

const EVENT = graphql(`
  query NotifiedEvent($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      event(id: $id) {
        start
        startDate
        rrule
        repeatIntervalDays
      }
    }
  }
`);

/** The calendar's query for an event, or for a series' next occurrence. */
async function queryFor({ guild: { id: guildId }, dates }: Directory, id: string): Promise<string> {
  const opening = (start: string, event: string) =>
    `?${new URLSearchParams({ date: dates.isoDay(start), event })}`;
  const event = (await read(EVENT, { guildId, id })).guild?.event;
  if (!event) return '';
  if (!event.rrule && !event.repeatIntervalDays) return opening(event.startDate ?? event.start, id);

  const from = DateTime.fromMillis(Math.max(Date.now(), Date.parse(event.start)));
  const [start, end] = [from.toJSDate().toISOString(), from.plus({ months: 2 }).toJSDate().toISOString()];
  const next = (await read(AGENDA, { guildId, start, end })).guild?.agenda.find((entry) => entry.id === id);
  return next ? opening(next.startDate ?? next.start, keyOf(next)) : '';
}

/** Where a notification leads that is not about a task. */
export async function destinationOf(
  directory: Directory,
  { kind, documentId, bookingId, eventId }: Notification,
): Promise<string> {
  const guildId = directory.guild.id;
  if (documentId) return placeHref(guildId, 'documents', documentId);
  if (bookingId) return sectionHref(guildId, 'booking');
  // The calendar says for itself why it cannot be read.
  const isGone = kind === 'CANCELLED' || kind === 'UNINVITED';
  const query = eventId && !isGone ? await queryFor(directory, eventId).catch(() => '') : '';
  return placeHref(guildId, 'calendar') + query;
}
