import type { CalendarEvent, EventException } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import type { EventUpdateInput, OccurrenceArgs } from '../../../../schema/calendar';
import { invalid } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { isPlainDate, readDateOrInstant, readInstant } from '../../text/parse-times';
import { exceptionOn, occurrenceOn, occurrencesOf, shownAt } from './occurrences';
import { dateOfDay, dayOfDate } from './rule-days';
import { repeats, Series } from './series';

/** The part of an event that a request is about. */
export interface Target {
  scope: NonNullable<OccurrenceArgs['scope']>;
  /** The event as the caller has it before them: at the occurrence, if there is one. */
  shown: Row<CalendarEvent>;
  /** `exception` has nothing but the date, if the occurrence is like its series. */
  occurrence?: { day: number; exception: EventException };
}

/** Where a day's occurrence would start may be past midnight, if a clock change skips its time. */
function dayStarting(series: Series, moment: number): number | undefined {
  const day = series.clock.dayAt(moment);
  return [day, day - 1].find((each) => series.on(each).start === moment && series.has(each));
}

/** A client that knows nothing of `occurrenceStart` names a later occurrence by sending its times back. */
function originalStartByTimes(event: CalendarEvent, input: EventUpdateInput, zone: string) {
  const start = readInstant('start', input.start, zone);
  const end = readInstant('end', input.end, zone);
  if (!start || !end || (start === event.start && end === event.end)) return undefined;
  const at = Date.parse(start);
  return occurrencesOf(event, { start: at, end: at + 1 }).find(
    (occurrence) => occurrence.start === at && occurrence.end === Date.parse(end),
  )?.originalStart;
}

export function targetOf(
  tx: GuildTransaction,
  event: CalendarEvent,
  args: OccurrenceArgs,
  input: EventUpdateInput = {},
): Target {
  const scope = args.scope ?? 'ALL';
  const zone = input.timezone ?? tx.zone;
  const named = readDateOrInstant('occurrenceStart', args.occurrenceStart, zone);
  const unknown = () => invalid('occurrenceStart', 'names no occurrence of this event. Read the range again');
  const whole: Target = { scope: 'ALL', shown: { ...event } };
  if (!repeats(event)) {
    if (scope !== 'ALL' && named && readInstant('occurrenceStart', named, event.timezone) !== event.start)
      throw unknown();
    return whole;
  }

  const series = new Series(event);
  const momentOf = (value: string) =>
    isPlainDate(value) ? series.on(dayOfDate(value)).start : Date.parse(value);
  const moment = named ? momentOf(named) : originalStartByTimes(event, input, zone);
  if (moment === undefined) {
    if (scope !== 'ALL') throw invalid('occurrenceStart', 'is needed to tell which occurrence is meant');
    return whole;
  }
  const day = dayStarting(series, moment);
  if (day === undefined) throw unknown();
  const exception = exceptionOn(event, day) ?? { date: dateOfDay(day) };
  if (exception.cancelled) throw invalid('occurrenceStart', 'names an occurrence that has been cancelled');
  return {
    scope: scope === 'FOLLOWING' && day === series.firstDay ? 'ALL' : scope,
    shown: shownAt(event, occurrenceOn(series, day, exception)),
    occurrence: { day, exception },
  };
}
