import type { CalendarEvent, EventException } from '../../../../entities/calendar-event';
import type { Timing } from './events.sql';
import { dateOfDay, dayOfDate } from './rule-days';
import { repeats, Series } from './series';

const isEmpty = (value: unknown) =>
  value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

/** By date, and without the parts, or the exceptions, that say nothing. */
const tidied = (exceptions: EventException[]) =>
  exceptions
    .map(
      (each) =>
        Object.fromEntries(Object.entries(each).filter(([, value]) => !isEmpty(value))) as typeof each,
    )
    .filter((each) => Object.keys(each).length > 1)
    .sort((a, b) => a.date.localeCompare(b.date));

/** The exceptions with this one in place of its day's. */
export const withException = (exceptions: EventException[], exception: EventException) =>
  tidied([...exceptions.filter(({ date }) => date !== exception.date), exception]);

/** An exception stays on its date if the series still comes then. Otherwise it moves with the series, or is dropped. */
export function carriedExceptions(before: Timing, after: Timing): EventException[] {
  if (!repeats(after) || after.exceptions.length === 0) return [];
  const series = new Series(after);
  const shift = series.firstDay - new Series(before).firstDay;
  const carried = new Map<number, EventException>();
  for (const exception of after.exceptions) {
    const own = dayOfDate(exception.date);
    const day = [own, own + shift].find((each) => !carried.has(each) && series.has(each));
    if (day !== undefined) carried.set(day, { ...exception, date: dateOfDay(day) });
  }
  return tidied([...carried.values()]);
}

const keepingOwnAnswers = (exceptions: EventException[], keeps: (userId: string) => boolean) =>
  tidied(
    exceptions.map((each) => ({ ...each, answers: each.answers?.filter(({ userId }) => keeps(userId)) })),
  );

/** The answers of some members only, to the series and to its occurrences. */
export const keepingAnswers = (event: CalendarEvent, keeps: (userId: string) => boolean) => ({
  acceptedIds: event.acceptedIds.filter(keeps),
  declinedIds: event.declinedIds.filter(keeps),
  exceptions: keepingOwnAnswers(event.exceptions, keeps),
});
