import {
  escape,
  foldLines,
  ICalCalendar,
  type ICalCalendarData,
  ICalEvent,
  type ICalEventData,
  ICalEventStatus,
} from 'ical-generator';
import type { CalendarEvent } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { DAY, later } from '../../../platform/clock';
import { datesOf } from './occurrences';
import { vtimezoneOf } from './vtimezone';

const END = 'END:VCALENDAR';
const MAX_LINE_OCTETS = 75;

/** iCalendar has no way to write control characters other than tabs and line breaks. */
export const icalText = (text: string) => text.replace(/[^\P{Cc}\t\r\n]/gu, '');

/** A name stands in a quoted parameter, where nothing can be escaped. */
export const icalName = (name: string) => name.replace(/["\\^\p{Cc}]+/gu, ' ').trim() || '?';

/** An entry for the library, with what it cannot write: a time of day that a clock change skips. */
export interface Entry extends ICalEventData {
  /** Take the place of the library's lines of the same names. */
  lines?: string[];
  /** The zone that those lines name, and the first year in which they do. */
  zone?: { tzid: string; year: number };
}

/** In UTC, or as dates, of which the last is not included. */
function timesOf(event: Row<CalendarEvent>): ICalEventData {
  if (!event.allDay) return { start: event.start, end: event.end };
  const { startDate, endDate } = datesOf(event);
  return { allDay: true, start: startDate, end: later(endDate, DAY) };
}

/** One occurrence. Everything comes from the row, so that an unchanged event is always the same bytes. */
export const icalEvent = (event: Row<CalendarEvent>): ICalEventData => ({
  ...timesOf(event),
  id: event.id,
  sequence: event.sequence,
  stamp: event.updatedAt,
  lastModified: event.updatedAt,
  summary: icalText(event.title),
  location: (event.location && icalText(event.location)) || null,
  description: (event.description && icalText(event.description)) || null,
  status: event.tentative ? ICalEventStatus.TENTATIVE : ICalEventStatus.CONFIRMED,
});

type CalendarData = Omit<ICalCalendarData, 'events'>;

const nameOfLine = (line: string) => /^[\w-]*/.exec(line)?.[0];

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

  add({ lines = [], zone, ...entry }: Entry): this {
    if (zone) this.zones.set(zone.tzid, Math.min(zone.year, this.zones.get(zone.tzid) ?? Infinity));
    const [begin = '', ...written] = new ICalEvent(entry, this.calendar).toString().split('\r\n');
    const replaced = new Set(lines.map(nameOfLine));
    this.events.push(
      folded([begin, ...lines, ...written.filter((line) => !replaced.has(nameOfLine(line)))].join('\r\n')),
    );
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
