import { CalendarEvent, type EventTimes } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { DAY, instantOf } from '../../../platform/clock';
import type { Patch } from '../../kernel/diff';
import { isPlainDate, readInstant } from '../../text/parse-times';
import { WallClock } from '../../text/wall-clock';
import { ruleText } from './repeat-rule';
import { dateOfDay, dayOfDate, movedRule } from './rule-days';
import { CENTURY } from './schedule';
import { FOREVER, Series, spanOf } from './series';

/** A series in two: the patch that ends it before a day, and the rest as an event that is not stored. */
export function splitAt(event: CalendarEvent, day: number) {
  const series = new Series(event);
  const { rule } = series;
  const date = dateOfDay(day);
  const done = rule.count ? [...series.days(series.firstDay, day - 1)].length : 0;
  const before: Patch<CalendarEvent> = {
    exceptions: event.exceptions.filter((exception) => exception.date < date),
    // The rule is left as it is, so that an earlier copy of the event can still be sent back.
    repeatUntil: dateOfDay(day - 1),
  };
  // A series takes its time of day from its start, so it cannot start at a time that a clock change skips.
  const isSkipped = !event.allDay && series.clock.timeAt(series.on(day).start) !== day * DAY + series.time;
  const [leadIn] = isSkipped ? [...series.days(day - CENTURY, day - 1)].slice(-1) : [];
  const cancelled = leadIn === undefined ? [] : [{ date: dateOfDay(leadIn), cancelled: true as const }];
  const { start, end } = series.on(leadIn ?? day);
  const rest: CalendarEvent = Object.assign(new CalendarEvent(), event, {
    start: instantOf(start),
    end: instantOf(end),
    rrule: rule.count ? ruleText({ ...rule, count: rule.count - done + cancelled.length }) : event.rrule,
    exceptions: [...cancelled, ...event.exceptions.filter((exception) => exception.date >= date)],
  });
  return { before, rest };
}

/** Times as a zone's clock shows them. */
function byClock(times: EventTimes, zone: string) {
  const [clock, { start, end }] = [WallClock.in(zone), spanOf(times)];
  const day = clock.dayAt(start);
  if (times.allDay) return { day, time: 0, length: (clock.dayAt(end) - day) * DAY };
  const length = clock.timeAt(end) - clock.timeAt(start);
  return { day, time: clock.timeAt(start) - day * DAY, length: length > DAY / 2 ? length : end - start };
}

/**
 * What becomes of a series when one occurrence goes from `shown` to `wanted`: it moves by as many days, and takes the
 * time of day and the length if those have changed. Its rule and its end go along, so that it has as many occurrences.
 */
export function movedSeries(
  event: CalendarEvent,
  shown: Row<CalendarEvent>,
  wanted: EventTimes,
  zone: string,
) {
  const series = new Series(event);
  const [from, to] = [byClock(shown, event.timezone), byClock(wanted, zone)];
  const days = to.day - from.day;
  const allDay = wanted.allDay === shown.allDay ? event.allDay : wanted.allDay;
  // An all-day exception says nothing of a timed series' hours, nor the other way round.
  const takes = (part: 'time' | 'length') =>
    wanted.allDay === allDay && (allDay !== event.allDay || to[part] !== from[part]);
  const time = takes('time') ? to.time : series.time;
  const length = takes('length') ? to.length : series.length;

  const clock = WallClock.in(zone);
  const first = (series.firstDay + days) * DAY + time;
  const start = clock.momentOf(first);
  const end = length > DAY / 2 ? clock.momentOf(first + length) : start + length;
  const last = series.lastDay === Infinity ? FOREVER : dateOfDay(series.lastDay + days);
  const movedEnd = <T extends string | null | undefined>(until: T) => {
    const stays = !until || last === FOREVER || (days === 0 && (isPlainDate(until) || time === series.time));
    if (stays) return until;
    return isPlainDate(until) || allDay ? last : instantOf(clock.momentOf(dayOfDate(last) * DAY + time));
  };
  const rule = days === 0 ? series.rule : movedRule(series.rule, series.firstDay, series.firstDay + days);
  const text = ruleText({ ...rule, until: movedEnd(rule.until) });
  return {
    days,
    patch: {
      allDay,
      start: readInstant('start', instantOf(start), zone),
      end: readInstant('end', instantOf(end), zone),
      repeatUntil: movedEnd(event.repeatUntil),
      rrule: event.rrule && (text === ruleText(series.rule) ? event.rrule : text),
    },
  };
}
