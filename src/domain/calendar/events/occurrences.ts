import type { CalendarEvent, EventException } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { instantOf } from '../../../platform/clock';
import { WallClock } from '../../text/wall-clock';
import type { BusyTiming, Timing } from './events.sql';
import { dateOfDay, dayOfDate } from './rule-days';
import { repeats, Series, type Span, spanOf } from './series';

export { durationOf, FOREVER, type Span } from './series';

export interface Occurrence extends Span {
  /** Where the series puts it, which names it even after a move. */
  originalStart: number;
  exception?: EventException;
}

export const overlaps = (a: Span, b: Span) => a.start < b.end && a.end > b.start;

export const exceptionOn = ({ exceptions }: Timing, day: number) => {
  const date = dateOfDay(day);
  return exceptions.find((exception) => exception.date === date);
};

export function occurrenceOn(series: Series, day: number, exception?: EventException): Occurrence {
  const span = series.on(day);
  const { start, end } = exception?.times ? spanOf(exception.times) : span;
  return { start, end, originalStart: span.start, exception };
}

/** The occurrences that overlap the window, by start. */
export function occurrencesOf(event: Timing, window: Span): Occurrence[] {
  if (!repeats(event)) {
    const span = spanOf(event);
    return overlaps(span, window) ? [{ ...span, originalStart: span.start }] : [];
  }
  const series = new Series(event);
  const exceptions = new Map(event.exceptions.map((exception) => [dayOfDate(exception.date), exception]));
  const days = new Set(series.daysNear(window));
  for (const [day, { cancelled, times }] of exceptions) {
    if (cancelled) days.delete(day);
    else if (times && overlaps(spanOf(times), window)) days.add(day);
  }
  return Array.from(days, (day) => occurrenceOn(series, day, exceptions.get(day)))
    .filter((occurrence) => overlaps(occurrence, window))
    .sort((a, b) => a.start - b.start);
}

/** An answer to one occurrence goes before the answer to the series. */
export const busySpansOf = (event: BusyTiming, window: Span): Span[] =>
  occurrencesOf(event, window).filter(
    ({ exception }) => event.isOwn || (answerIn(exception, event.userId) ?? event.isAccepted),
  );

const answerIn = (exception: EventException | undefined, userId: string) =>
  exception?.answers?.find((answer) => answer.userId === userId)?.accepted;

function answersTo({ inviteeIds, acceptedIds, declinedIds }: Row<CalendarEvent>, exception?: EventException) {
  if (!exception?.answers) return { acceptedIds, declinedIds };
  const own = new Map(exception.answers.map(({ userId, accepted }) => [userId, accepted]));
  const who = (ids: string[], answer: boolean) => [
    ...ids.filter((id) => !own.has(id)),
    ...inviteeIds.filter((id) => own.get(id) === answer),
  ];
  return { acceptedIds: who(acceptedIds, true), declinedIds: who(declinedIds, false) };
}

/** The event as it is at one occurrence. */
export function shownAt(
  event: Row<CalendarEvent>,
  { start, end, exception }: Occurrence,
): Row<CalendarEvent> {
  return {
    ...event,
    ...exception?.texts,
    ...answersTo(event, exception),
    start: instantOf(start),
    end: instantOf(end),
    allDay: exception?.times?.allDay ?? event.allDay,
  };
}

/** The first and the last of the days that it touches, in its own zone. */
export function datesOf(event: Pick<Timing, 'start' | 'end' | 'timezone'>) {
  const [clock, { start, end }] = [WallClock.in(event.timezone), spanOf(event)];
  return { startDate: dateOfDay(clock.dayAt(start)), endDate: dateOfDay(clock.dayAt(end - 1)) };
}

/** A series' exceptions as the occurrences that they make or cancel. */
export function exceptionsOf(event: Row<CalendarEvent>) {
  if (event.exceptions.length === 0) return [];
  const series = new Series(event);
  return event.exceptions.map((exception) => {
    const occurrence = occurrenceOn(series, dayOfDate(exception.date), exception);
    const occurrenceStart = instantOf(occurrence.originalStart);
    return { ...shownAt(event, occurrence), occurrenceStart, cancelled: exception.cancelled ?? false };
  });
}
