import type { Dates } from '../../ui/dates';
import { dayOf, isoOf } from '../days';
import type { Row } from '../followed-tasks';

export type Dated = Pick<Row, 'startDate' | 'deadline'>;

/** What a drag or a key moves. */
export type Grip = 'start' | 'end' | 'both';

/** A task's first and last day. With one date it takes that day, and with neither it has no span. */
export function spanOf({ startDate, deadline }: Dated, dates: Dates) {
  const days = [startDate, deadline].flatMap((value) => (value ? dayOf(value, dates) : []));
  return days.length > 0 ? { from: Math.min(...days), to: Math.max(...days) } : undefined;
}

/** The dates after a move by some days. Times of day stay, and neither end passes the other. */
export function moved({ startDate, deadline }: Dated, grip: Grip, by: number, dates: Dates): Dated {
  const span = spanOf({ startDate, deadline }, dates);
  if (!span || by === 0) return { startDate, deadline };
  const on = (value: string | null, day: number) => dates.onDay(value, isoOf(day));
  if (grip === 'start')
    return { startDate: on(startDate, Math.min(span.from + by, deadline ? span.to : Infinity)), deadline };
  if (grip === 'end')
    return { startDate, deadline: on(deadline, Math.max(span.to + by, startDate ? span.from : -Infinity)) };
  const shift = (value: string | null) => value && on(value, dayOf(value, dates) + by);
  return { startDate: shift(startDate), deadline: shift(deadline) };
}
