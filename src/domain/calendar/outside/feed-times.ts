import ICAL from 'ical.js';
import { IANAZone } from 'luxon';
import { DAY, SECOND } from '../../../platform/clock';
import type { FeedZones } from './feed-zones';
import { FeedProblem, type Length, type Pair, type ZonedTime } from './timetable';

export interface FeedTime extends ZonedTime {
  isDate: boolean;
}

/** jCal's spelling. A date that was not declared as one comes with an empty time. */
const SPELLING = /^(?<date>\d{4}-\d\d-\d\d)(?:T::|T(?<clock>\d\d:\d\d:\d\d)(?<utc>Z)?)?$/i;

/** As they are written: the library's own values take an undefined zone for UTC, and throw on an undeclared date. */
const valuesOf = ({ jCal }: ICAL.Property) => (jCal as unknown[]).slice(3);

export const textOf = (component: ICAL.Component, name: string) =>
  String(component.getFirstPropertyValue(name) ?? '').trim();

function lengthOfDuration(text: string): Length {
  const duration = ICAL.Duration.fromString(text);
  const days = (duration.weeks * 7 + duration.days) * (duration.isNegative ? -1 : 1);
  return { days, ms: duration.toSeconds() * SECOND - days * DAY };
}

/** Reads the dates, times and periods of one VCALENDAR. */
export class FeedTimes {
  /** For dates, and for times that name no zone. */
  private readonly homeZone: string;
  private readonly definitions: Map<string, ICAL.Component>;

  constructor(
    calendar: ICAL.Component,
    readonly zones: FeedZones,
    ownersZone: string,
  ) {
    const stated = textOf(calendar, 'x-wr-timezone');
    this.homeZone = IANAZone.isValidZone(stated) ? stated : ownersZone;
    this.definitions = new Map(
      calendar.getAllSubcomponents('vtimezone').map((zone) => [textOf(zone, 'tzid'), zone]),
    );
  }

  read(value: unknown, zone = this.homeZone): FeedTime {
    const { date, clock, utc } = SPELLING.exec(String(value).trim())?.groups ?? {};
    const time = Date.parse(`${date}T${clock ?? '00:00:00'}Z`);
    if (Number.isNaN(time)) throw new FeedProblem('has an event whose date cannot be read');
    return { time, zone: utc ? 'UTC' : zone, isDate: !clock };
  }

  /** Every value of every property of this name. A period has a length of its own. */
  all(component: ICAL.Component, name: string, zone?: string): (FeedTime & { length?: Length })[] {
    return component.getAllProperties(name).flatMap((property) => this.allOf(property, zone));
  }

  periodsOf(property: ICAL.Property): Pair[] {
    return this.allOf(property).flatMap((start) =>
      start.length ? [this.zones.spanOf(start, start.length)] : [],
    );
  }

  /** Without an end, a date takes its day and a time takes none. */
  lengthOf(event: ICAL.Component, start: FeedTime): Length {
    const [end] = this.all(event, 'dtend', start.zone);
    const duration = textOf(event, 'duration');
    if (!end && duration) return lengthOfDuration(duration);
    if (isAllDay(event, start))
      return { days: Math.max(1, Math.round(((end ?? start).time - start.time) / DAY)), ms: 0 };
    return this.between(start, end ?? start);
  }

  private between(start: ZonedTime, end: ZonedTime): Length {
    return { days: 0, ms: this.zones.momentOf(end) - this.zones.momentOf(start) };
  }

  private allOf(property: ICAL.Property, otherwise?: string) {
    const name = (property.getFirstParameter('tzid') as string | undefined)?.trim();
    const zone = name ? this.zones.zoneNamed(name, this.definitions.get(name)) : otherwise;
    return valuesOf(property).map((value): FeedTime & { length?: Length } => {
      if (!Array.isArray(value)) return this.read(value, zone);
      const [start, end] = [this.read(value[0], zone), String(value[1])];
      const length = end.includes('P') ? lengthOfDuration(end) : this.between(start, this.read(end, zone));
      return { ...start, length };
    });
  }
}

/** Exchange writes some all-day events as running from midnight to midnight in a zone. */
export const isAllDay = (event: ICAL.Component, start: FeedTime) =>
  start.isDate ||
  (start.time % DAY === 0 && textOf(event, 'x-microsoft-cdo-alldayevent').toUpperCase() === 'TRUE');
