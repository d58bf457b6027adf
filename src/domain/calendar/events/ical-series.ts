import { ICalEventTransparency } from 'ical-generator';
import type { CalendarEvent } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { DAY, instantOf, SECOND } from '../../../platform/clock';
import { type Entry, icalEvent } from './ical';
import { occurrenceOn, overlaps, shownAt } from './occurrences';
import { ruleText } from './repeat-rule';
import { dateOfDay, dayOfDate, spelledOut } from './rule-days';
import { repeats, Series } from './series';
import { clockChangesOf, tzidOf } from './vtimezone';

const compact = (time: number) => instantOf(time).slice(0, 19).replace(/[-:]/g, '');

function entryFor(userId: string, shown: Row<CalendarEvent>): Entry {
  const isBusy = shown.creatorId === userId || shown.acceptedIds.includes(userId);
  return { ...icalEvent(shown), transparency: isBusy ? null : ICalEventTransparency.TRANSPARENT };
}

/** The days whose occurrence touches a clock change. Programs disagree about those, so the feed spells them out. */
function daysAtClockChanges(series: Series, zone: string): number[] {
  return clockChangesOf(zone).flatMap(({ at, from, to }) => {
    const shift = Math.abs(to - from);
    const doubtful = { start: at - shift - 1, end: at + shift };
    return [...series.daysNear(doubtful)].filter((day) => overlaps(series.on(day), doubtful));
  });
}

/** Ends with the last day, whatever ends the series, and leaves nothing to be inferred from the start. */
function ruleLine({ rule, firstDay, lastDay, clock }: Series, allDay: boolean): string {
  const lastMoment = () => instantOf(clock.momentOf((lastDay + 1) * DAY) - SECOND);
  const until = lastDay === Infinity ? undefined : allDay ? dateOfDay(lastDay) : lastMoment();
  return `RRULE:${ruleText({ ...spelledOut(rule, firstDay), count: undefined, until })}`;
}

/** An event in a member's feed. A series is written in its zone, with one more entry for each changed occurrence. */
export function feedEntriesOf(event: Row<CalendarEvent>, userId: string): Entry[] {
  if (!repeats(event)) return [entryFor(userId, event)];
  const series = new Series(event);
  const tzid = event.allDay ? null : tzidOf(event.timezone);
  const line = (name: string, day: number, after = 0) => {
    const time = compact(day * DAY + series.time + after);
    if (event.allDay) return `${name};VALUE=DATE:${time.slice(0, 8)}`;
    return tzid ? `${name};TZID=${tzid}:${time}` : `${name}:${time}Z`;
  };

  const { firstDay, length } = series;
  const exceptions = new Map(event.exceptions.map((exception) => [dayOfDate(exception.date), exception]));
  const doubtful = tzid ? daysAtClockChanges(series, event.timezone) : [];
  const days = [...new Set([...exceptions.keys(), ...doubtful])].sort((a, b) => a - b);
  const isCancelled = (day: number) => exceptions.get(day)?.cancelled;
  const whole: Entry = {
    ...entryFor(userId, event),
    end: null,
    zone: tzid ? { tzid, year: new Date(event.start).getUTCFullYear() } : undefined,
    lines: [
      line('DTSTART', firstDay),
      // Programs take every occurrence's length from the first one's end.
      doubtful.includes(firstDay)
        ? `DURATION:PT${Math.round(length / SECOND)}S`
        : line('DTEND', firstDay, length),
      ruleLine(series, event.allDay),
      ...days.filter(isCancelled).map((day) => line('EXDATE', day)),
    ],
  };
  const changed = days
    .filter((day) => !isCancelled(day))
    .map((day) => ({
      ...entryFor(userId, shownAt(event, occurrenceOn(series, day, exceptions.get(day)))),
      lines: [line('RECURRENCE-ID', day)],
    }));
  return [whole, ...changed];
}
