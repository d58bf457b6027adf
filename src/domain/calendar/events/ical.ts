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
import type { CalendarEvent } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { later } from '../../../platform/clock';
import { durationOf, FOREVER } from './occurrences';
import { tzidOf, vtimezoneOf } from './vtimezone';

const END = 'END:VCALENDAR';
const MAX_LINE_OCTETS = 75;

/** iCalendar has no way to write control characters other than tabs and line breaks. */
export const icalText = (text: string) => text.replace(/[^\P{Cc}\t\r\n]/gu, '');

/** A name stands in a quoted parameter, where nothing can be escaped. */
export const icalName = (name: string) => name.replace(/["\\^\p{Cc}]+/gu, ' ').trim() || '?';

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
  /** The zones in use, each with the first year in which it is. */
  readonly zones = new Map<string, number>();
  private readonly blocks = new Map<string, string>();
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
    const { timezone, start } = entry;
    if (timezone && DateTime.isDateTime(start))
      this.zones.set(timezone, Math.min(start.toUTC().year, this.zones.get(timezone) ?? Infinity));
    this.events.push(folded(new ICalEvent(entry, this.calendar).toString()));
    return this;
  }

  /** It can take tens of milliseconds, so whoever may have many zones calls this for each before `toString`. */
  describeZone(tzid: string): string {
    const block = this.blocks.get(tzid) ?? folded(`${vtimezoneOf(tzid, this.zones.get(tzid) ?? 0)}\r\n`);
    this.blocks.set(tzid, block);
    return block;
  }

  toString(): string {
    const head = this.calendar.toString().slice(0, -END.length);
    const zones = [...this.zones.keys()].map((tzid) => this.describeZone(tzid));
    return [head, ...zones, ...this.events, END, '\r\n'].join('');
  }
}
