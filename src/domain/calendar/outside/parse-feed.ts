import ICAL from 'ical.js';
import { DAY } from '../../../platform/clock';
import { groupBy } from '../../../platform/group-by';
import { type FeedTime, FeedTimes, isAllDay, textOf } from './feed-times';
import { FeedZones } from './feed-zones';
import { FeedProblem, type Length, merged, type Pair, type Series, type Timetable } from './timetable';

/** A rule by the second or the minute is taken only if it ends after so many repeats. */
const MOST_RAPID_REPEATS = 1000;

interface FeedEvent {
  component: ICAL.Component;
  start: FeedTime;
  length: Length;
  isBusy: boolean;
  /** The occurrence of a series that it stands in for. */
  replaces?: FeedTime;
  replacesFollowing: boolean;
}

function calendarsIn(text: string): ICAL.Component[] {
  if (!/^\s*BEGIN:VCALENDAR/i.test(text))
    throw new FeedProblem('is not a calendar file. Use the address that ends in .ics, not that of a page');
  const tidy = text
    .trim()
    .replace(/\r\n?/g, '\n')
    .replace(/\n[ \t]/g, '')
    // To the parser `VEVENT ` is another kind of component, and the feed would pass for empty.
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    // Outlook leaves a zone's display name unquoted, in spite of the colon in it.
    .replace(/;TZID=(\((?:UTC|GMT)[+-]\d\d:\d\d\)[^:;\n]*)/g, ';TZID="$1"');
  try {
    const parsed = ICAL.parse(tidy) as unknown[];
    const all = (typeof parsed[0] === 'string' ? [parsed] : parsed) as unknown[][];
    return all.map((jCal) => new ICAL.Component(jCal));
  } catch {
    // The parser's message would quote the feed.
    throw new FeedProblem('is cut short, or is not a valid calendar file');
  }
}

const says = (event: ICAL.Component, name: string, value: string) =>
  textOf(event, name).toUpperCase() === value;

const isFree = (event: ICAL.Component) =>
  says(event, 'status', 'CANCELLED') ||
  says(event, 'transp', 'TRANSPARENT') ||
  says(event, 'x-microsoft-cdo-busystatus', 'FREE');

/** Of the versions of one event or occurrence, those with the highest SEQUENCE. */
function newest(components: ICAL.Component[]): ICAL.Component[] {
  const keyOf = (event: ICAL.Component) => String(event.getFirstProperty('recurrence-id')?.jCal[3]);
  const sequenceOf = (event: ICAL.Component) => Number(textOf(event, 'sequence')) || 0;
  const highest = new Map<string, number>();
  for (const event of components)
    highest.set(keyOf(event), Math.max(sequenceOf(event), highest.get(keyOf(event)) ?? -Infinity));
  return components.filter((event) => sequenceOf(event) === highest.get(keyOf(event)));
}

/** Each event together with the changed occurrences of its series. */
const byUid = (calendar: ICAL.Component) =>
  groupBy(calendar.getAllSubcomponents('vevent'), (event) => textOf(event, 'uid') || event).values();

function readEvent(component: ICAL.Component, times: FeedTimes): FeedEvent[] {
  const [given] = times.all(component, 'dtstart');
  const [replaces] = times.all(component, 'recurrence-id', given?.zone);
  const start = given ?? replaces;
  if (!start) return [];
  const range = component.getFirstProperty('recurrence-id')?.getFirstParameter('range');
  const replacesFollowing = range?.toUpperCase() === 'THISANDFUTURE';
  const length = times.lengthOf(component, start);
  return [{ component, start, length, isBusy: !isFree(component), replaces, replacesFollowing }];
}

function readRule({ jCal }: ICAL.Property, start: FeedTime, times: FeedTimes) {
  const { until, ...parts } = jCal[3] as { until?: string; freq?: string; count?: number };
  if (/^(SECOND|MINUTE)LY$/.test(parts.freq ?? '') && (parts.count ?? Infinity) > MOST_RAPID_REPEATS)
    throw new FeedProblem('has an event that repeats every second or minute');
  const last = until ? times.read(until, start.zone) : undefined;
  return {
    rule: ICAL.stringify.property(['rrule', {}, 'recur', parts], ICAL.design.icalendar, true),
    until: last && times.zones.momentOf({ ...last, time: last.time + (last.isDate ? DAY - 1 : 0) }),
  };
}

/** Adds an event that is no exception to a series, less the occurrences that were deleted or that `exceptions` replace. */
function addEvent(timetable: Timetable, event: FeedEvent, exceptions: FeedEvent[], times: FeedTimes): void {
  const { component, start, length } = event;
  const { zones } = times;
  const skipped = [
    ...times.all(component, 'exdate', start.zone),
    ...exceptions.flatMap(({ replaces }) => replaces ?? []),
  ];
  const allDay = isAllDay(component, start);
  // Exchange names an all-day occurrence by its midnight, in a zone or in UTC: the nearest date is the one meant.
  const skippedDays = skipped
    .filter(({ isDate }) => allDay || isDate)
    .map(({ time }) => Math.round(time / DAY));
  const skippedStarts = skipped.filter(({ isDate }) => !allDay && !isDate).map((at) => zones.momentOf(at));

  const [days, starts] = [new Set(skippedDays), new Set(skippedStarts)];
  // The first occurrence counts even where the rule would not give it.
  for (const at of event.isBusy ? [{ ...start, length }, ...times.all(component, 'rdate', start.zone)] : []) {
    const time = at.isDate ? at.time + (start.time - Math.floor(start.time / DAY) * DAY) : at.time;
    const span = zones.spanOf({ time, zone: at.zone }, at.length ?? length);
    if (!days.has(Math.floor(time / DAY)) && !starts.has(span[0])) timetable.once.push(span);
  }

  const turns = exceptions
    .flatMap(({ replaces, replacesFollowing, ...change }) => {
      if (!replaces || !replacesFollowing) return [];
      const from = zones.momentOf(replaces);
      return { ...change, from, shift: zones.momentOf(change.start) - from };
    })
    .sort((a, b) => a.from - b.from);
  for (const [index, { isBusy, from, shift, length }] of [
    { ...event, from: undefined, shift: 0 },
    ...turns,
  ].entries()) {
    for (const property of isBusy ? component.getAllProperties('rrule') : []) {
      const { rule, until = Infinity } = readRule(property, start, times);
      const last = Math.min(until, (turns[index]?.from ?? Infinity) - 1);
      const series: Series = {
        time: start.time,
        zone: start.zone,
        rule,
        length,
        from,
        shift,
        skippedStarts,
        skippedDays,
      };
      timetable.series.push(last === Infinity ? series : { ...series, until: last });
    }
  }
}

/** Some servers, such as Zimbra, publish these and no events. */
const freeBusyPeriodsOf = (calendar: ICAL.Component, times: FeedTimes): Pair[] =>
  calendar
    .getAllSubcomponents('vfreebusy')
    .flatMap((component) => component.getAllProperties('freebusy'))
    .filter(
      (property) => (property.getFirstParameter('fbtype') as string | undefined)?.toUpperCase() !== 'FREE',
    )
    .flatMap((property) => times.periodsOf(property));

/** The busy and tentative times of an iCalendar file. */
export function parseFeed(text: string, ownersZone: string): Timetable {
  const zones = new FeedZones();
  const timetable: Timetable = { once: [], series: [], zones: zones.defined };
  for (const calendar of calendarsIn(text)) {
    const times = new FeedTimes(calendar, zones, ownersZone);
    for (const period of freeBusyPeriodsOf(calendar, times)) timetable.once.push(period);
    for (const components of byUid(calendar)) {
      if (components.every(isFree)) continue;
      const events = newest(components).flatMap((component) => readEvent(component, times));
      const exceptions = events.filter(({ replaces }) => replaces);
      // An exception counts by itself, since Google sends one without its series to whoever is invited only to that.
      for (const event of events) {
        if (!event.replaces) addEvent(timetable, event, exceptions, times);
        else if (event.isBusy) timetable.once.push(zones.spanOf(event.start, event.length));
      }
    }
  }
  return { ...timetable, once: merged(timetable.once) };
}
