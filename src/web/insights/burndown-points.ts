import { type Day, dayOf } from './figures';

interface Span {
  today: string;
  due: string;
}

/**
 * A milestone has no start, so its burndown begins on the day of its first task. It ends when the milestone is due, or
 * if work was left then, on the day that the last of it went.
 */
export function burndownOf(days: Day[], { today, due }: Span, byEffort: boolean) {
  const openOn = (day: Day) => day.todo + day.inProgress;
  const leftOn = (day: Day) => (byEffort ? day.openEffort : openOn(day));
  const first = days.findIndex((day) => openOn(day) + day.done > 0);
  if (first < 0) return [];
  const lastOpen = days.findLastIndex((day) => day.date <= today && openOn(day) > 0);
  const shown = days.filter(
    ({ date }, index) => index >= first && (date <= due || index <= Math.max(first, lastOpen + 1)),
  );

  const most = Math.max(...shown.map(leftOn));
  const daysUntilDue = (date = due) => dayOf(due).diff(dayOf(date), 'days').days;
  const length = daysUntilDue(shown[0]?.date);
  return shown.map((day) => ({
    date: day.date,
    left: day.date <= today ? leftOn(day) : null,
    scope: day.date <= today ? openOn(day) + day.done : null,
    pace: length > 0 && day.date <= due ? (most * daysUntilDue(day.date)) / length : null,
  }));
}
