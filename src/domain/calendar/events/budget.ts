import type { CalendarEvent } from '../../../../entities/calendar-event';
import { invalid } from '../../../platform/errors';
import type { Context } from '../../kernel/context';

const MAX_ENTRIES = 200_000;
const spent = new WeakMap<Context, number>();

/** What a feed or a booking page costs before its entries, which bounds how many one operation can ask for. */
export const PUBLIC_READ_COST = 10_000;

/** Each occurrence repeats the lists of invitees, and the description. */
export const weightOfEntry = ({
  inviteeIds,
  description,
}: Pick<CalendarEvent, 'inviteeIds' | 'description'>) =>
  1 + inviteeIds.length / 10 + (description?.length ?? 0) / 500;

/** Occurrences and slots are computed, not paged, so one operation may have only so many, whatever its aliases. */
export function spend(ctx: Context, entries: number, field: string): void {
  const total = (spent.get(ctx) ?? 0) + entries;
  spent.set(ctx, total);
  if (total > MAX_ENTRIES) throw invalid(field, 'reaches too many calendar entries; ask for less at a time');
}
