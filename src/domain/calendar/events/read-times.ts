import type { EventTimes } from '../../../../entities/calendar-event';
import { DAY, instantOf } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import { isPlainDate, readDateOrInstant, readInstant } from '../../text/parse-times';
import { WallClock } from '../../text/wall-clock';
import { datesOf } from './occurrences';
import { dateOfDay, dayOfDate } from './rule-days';

interface Zones {
  /** Of times without an offset. */
  request: string;
  /** The event's from now on, in which its whole days begin and end. */
  event: string;
}

const midnightOf = (day: number, zone: string) => instantOf(WallClock.in(zone).momentOf(day * DAY));

/** The date that a value names in an all-day event: a plain one, or the midnight that an answer gave for it. */
function dateNamed(value: string, isEnd: boolean, zones: string[]): string | undefined {
  if (isPlainDate(value)) return value;
  for (const zone of zones) {
    const day = WallClock.in(zone).dayAt(Date.parse(value));
    if (midnightOf(day, zone) === value) return dateOfDay(day - Number(isEnd));
  }
  return undefined;
}

/** The times that a request asks for. What it leaves out is as in `current`. */
export function readEventTimes(
  input: Partial<EventTimes>,
  zones: Zones,
  current: EventTimes & { timezone: string },
): EventTimes {
  const start = readDateOrInstant('start', input.start, zones.request);
  const end = readDateOrInstant('end', input.end, zones.request);
  const isOneDay = start !== undefined && start === end && isPlainDate(start);

  if (isOneDay || (input.allDay ?? current.allDay)) {
    const among = [current.timezone, zones.event];
    const first = start ? dateNamed(start, false, among) : datesOf(current).startDate;
    const last = end ? dateNamed(end, true, among) : datesOf(current).endDate;
    if (first && last) {
      if (last < first) throw invalid('end', 'cannot be before the start');
      const [from, to] = [dayOfDate(first), dayOfDate(last) + 1];
      return { allDay: true, start: midnightOf(from, zones.event), end: midnightOf(to, zones.event) };
    }
    if (input.allDay)
      throw invalid(first ? 'end' : 'start', 'must be a date such as 2027-03-04 for an all-day event');
  }
  const times = {
    allDay: false,
    start: readInstant('start', start, zones.request) ?? current.start,
    end: readInstant('end', end, zones.request) ?? current.end,
  };
  if (times.end <= times.start) throw invalid('end', 'must be after the start');
  return times;
}
