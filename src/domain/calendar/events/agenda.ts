import { CalendarEvent } from '../../../../entities/calendar-event';
import type { Instant, Row } from '../../../../entities/columns';
import { DAY, HOUR, instantOf } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import type { Reader } from '../../kernel/reader';
import { eachGivingWay } from '../../kernel/slices';
import { dueAtOf, isPlainDate, readDateOrInstant, readInstant } from '../../text/parse-times';
import { conditionsOf, openProjectsOf } from '../../work/tasks/task-filter.sql';
import { spend, weightOfEntry } from './budget';
import { type Deadline, findDeadlines, findEventIds } from './events.sql';
import { datesOf, type Occurrence, occurrencesOf, shownAt } from './occurrences';

/** One occurrence of an event, or a task's deadline. */
export interface AgendaEntry {
  guildId: string;
  /** The event's or the task's. */
  id: string;
  title: string;
  start: Instant;
  end: Instant;
  isFromTask: boolean;
  creatorId: string;
  /** For a deadline that is a plain date. */
  date?: string;
  occurrenceStart: Instant;
  allDay: boolean;
  startDate?: string;
  endDate?: string;
  location?: string | null;
  description?: string | null;
  acceptedIds: string[];
  declinedIds: string[];
  event?: Row<CalendarEvent>;
}

/** Two years with a leap day, the last day included, across a clock change. */
const MAX_RANGE = 732 * DAY + HOUR;

const byStart = (a: { start: Instant }, b: { start: Instant }) =>
  Number(a.start > b.start) - Number(a.start < b.start);

/** The member's events and series that reach into the window, and the deadlines of their unfinished tasks. */
export async function readCalendar(reader: Reader, from: Instant, to: Instant) {
  const { sql, guildId, member } = reader;
  const ids = (await findEventIds(sql, member.id, from, to, guildId)).map(({ id }) => id);
  const events = (await reader.byIds(CalendarEvent, ids.sort())).sort(byStart);
  const deadlines = await findDeadlines({
    reader,
    projectIds: openProjectsOf(reader),
    inBin: false,
    conditions: conditionsOf({
      assignedToMe: true,
      statuses: ['TODO', 'IN_PROGRESS'],
      dueFrom: from,
      dueBefore: to,
    }),
  });
  return { events, deadlines };
}

const entryOfDeadline = (guildId: string, { id, text, dueAt, deadline, creatorId }: Deadline) => ({
  guildId,
  id,
  title: text,
  start: dueAt,
  end: dueAt,
  occurrenceStart: dueAt,
  allDay: false,
  acceptedIds: [],
  declinedIds: [],
  isFromTask: true,
  creatorId,
  date: isPlainDate(deadline) ? deadline : undefined,
});

function entryOfOccurrence(event: Row<CalendarEvent>, occurrence: Occurrence): AgendaEntry {
  const shown = shownAt(event, occurrence);
  const occurrenceStart = instantOf(occurrence.originalStart);
  return Object.assign(
    shown,
    { occurrenceStart, isFromTask: false, event },
    shown.allDay ? datesOf(shown) : {},
  );
}

/** What the member has on between two times, by start. A plain date as `end` includes that day. */
export async function agendaOf(
  reader: Reader,
  range: { start: string; end: string },
): Promise<AgendaEntry[]> {
  const { ctx, guildId, zone } = reader;
  const from = readInstant('start', range.start, zone);
  const last = readDateOrInstant('end', range.end, zone);
  const window = {
    start: Date.parse(from),
    end: Date.parse(dueAtOf(last, zone)) + Number(isPlainDate(last)),
  };
  if (dueAtOf(last, zone) < from) throw invalid('end', 'cannot be before the start');
  if (window.end - window.start > MAX_RANGE) throw invalid('end', 'must be within two years of the start');

  const { events, deadlines } = await readCalendar(reader, from, instantOf(window.end));
  spend(ctx, deadlines.length, 'end');
  const entries: AgendaEntry[] = deadlines.map((task) => entryOfDeadline(guildId, task));
  await eachGivingWay(guildId, events, (event) => {
    for (const occurrence of occurrencesOf(event, window)) {
      const entry = entryOfOccurrence(event, occurrence);
      spend(
        ctx,
        weightOfEntry({ inviteeIds: event.inviteeIds, description: entry.description ?? null }),
        'end',
      );
      entries.push(entry);
    }
  });
  return entries.sort(byStart);
}
