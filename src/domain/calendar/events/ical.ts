import {
  escape,
  foldLines,
  ICalCalendar,
  type ICalCalendarData,
  ICalEvent,
  type ICalEventData,
  ICalEventRepeatingFreq,
  ICalEventStatus,
} from 'ical-generator';
import { DateTime } from 'luxon';
import { tzlib_get_ical_block, tzlib_get_timezones } from 'timezones-ical-library';
import type { CalendarEvent } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { later } from '../../../platform/clock';
import { durationOf, FOREVER } from './occurrences';

const END = 'END:VCALENDAR';
const MAX_LINE_OCTETS = 75;

const DESCRIBED_ZONES = new Set(tzlib_get_timezones());

/** iCalendar has no way to write control characters other than tabs and line breaks. */
export const icalText = (text: string) => text.replace(/[^\P{Cc}\t\r\n]/gu, '');

/** A name stands in a quoted parameter, where nothing can be escaped. */
export const icalName = (name: string) => name.replace(/["\\^\p{Cc}]+/gu, ' ').trim() || '?';

/** The name under which a zone's VTIMEZONE goes, which for an old alias is the present one. UTC needs none. */
function tzidOf(zone: string): string | null {
  const known = DESCRIBED_ZONES.has(zone)
    ? zone
    : new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
  if (known === 'UTC' || !DESCRIBED_ZONES.has(known)) return null;
  return tzlib_get_ical_block(known)[1]?.replace('TZID=', '') ?? null;
}

/** A single event is written in UTC. A series is written in its zone, so that it follows the clock changes. */
function timesOf(event: Row<CalendarEvent>): ICalEventData {
  const { start, end, repeatIntervalDays: interval, lastEnd } = event;
  if (!interval) return { start, end };
  const until = lastEnd === FOREVER ? undefined : later(lastEnd, -durationOf(event));
  return {
    // The library converts Luxon's values to an event's zone, but not native dates.
    start: DateTime.fromISO(start, { locale: 'en' }),
    end: DateTime.fromISO(end, { locale: 'en' }),
    timezone: tzidOf(event.timezone),
    repeating: { freq: ICalEventRepeatingFreq.DAILY, interval, until },
  };
}

/** Everything comes from the row, so that an unchanged event is always the same bytes. */
export const icalEvent = (event: Row<CalendarEvent>): ICalEventData => ({
  ...timesOf(event),
  id: event.id,
  sequence: event.sequence,
  stamp: event.updatedAt,
  lastModified: event.updatedAt,
  summary: icalText(event.title),
  location: (event.location && icalText(event.location)) || null,
  status: event.tentative ? ICalEventStatus.TENTATIVE : ICalEventStatus.CONFIRMED,
});

type CalendarData = Omit<ICalCalendarData, 'events'>;

const folded = (text: string) =>
  text
    .split('\r\n')
    .map((line) => (Buffer.byteLength(line) > MAX_LINE_OCTETS ? foldLines(line) : line))
    .join('\r\n');

/**
 * The library writes each part, and the parts are joined here: its own joining measures every character of every line,
 * which takes over a second for a few thousand events.
 */
export class CalendarWriter {
  private readonly calendar: ICalCalendar;
  private readonly tzids = new Set<string>();
  private readonly events: string[] = [];

  constructor({ name, ...data }: CalendarData) {
    // It has no zone of its own, which would take the Z off DTSTAMP and UNTIL.
    this.calendar = new ICalCalendar({
      ...data,
      prodId: { company: 'Guildhall', product: 'Guildhall' },
      // The library escapes an event's text, but not the calendar's.
      name: name && escape(icalText(name), false),
    });
  }

  add(entry: ICalEventData): this {
    if (entry.timezone) this.tzids.add(entry.timezone);
    this.events.push(folded(new ICalEvent(entry, this.calendar).toString()));
    return this;
  }

  toString(): string {
    const head = this.calendar.toString().slice(0, -END.length);
    const zones = [...this.tzids].map((tzid) => folded(`${tzlib_get_ical_block(tzid)[0]}\r\n`));
    return [head, ...zones, ...this.events, END, '\r\n'].join('');
  }
}
