import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { DateTime } from 'luxon';
import { IconButton } from '../ui/button';

interface MonthProps {
  month: DateTime;
  /** 1 for Monday, up to 7. */
  firstWeekday: number;
  isFree: (date: string) => boolean;
  chosen?: string;
  onChoose: (date: string) => void;
  onEarlier?: () => void;
  onLater?: () => void;
}

export const dateOf = (day: DateTime) => day.toISODate() ?? '';

export function Month({ month, firstWeekday, isFree, chosen, onChoose, onEarlier, onLater }: MonthProps) {
  const blanks = (month.weekday - firstWeekday + 7) % 7;
  const daysFrom = (offset: number, length: number) =>
    Array.from({ length }, (_, index) => month.plus({ days: offset + index }));

  return (
    <div>
      <div className="row">
        <h2 className="grow" aria-live="polite">
          {month.toFormat('LLLL yyyy')}
        </h2>
        <IconButton
          icon={ChevronLeft}
          repeats
          label="Previous month"
          disabled={!onEarlier}
          onClick={onEarlier}
        />
        <IconButton icon={ChevronRight} repeats label="Next month" disabled={!onLater} onClick={onLater} />
      </div>
      <div className="days" role="group" aria-label="Days">
        {daysFrom(-blanks, 7).map((day) => (
          <small key={day.weekday} aria-hidden>
            {day.toFormat('ccc')}
          </small>
        ))}
        {daysFrom(0, month.daysInMonth ?? 0).map((day, index) => (
          <button
            key={index}
            type="button"
            style={index === 0 ? { gridColumnStart: blanks + 1 } : undefined}
            aria-label={day.toFormat('cccc d MMMM')}
            aria-pressed={dateOf(day) === chosen}
            disabled={!isFree(dateOf(day))}
            onClick={() => onChoose(dateOf(day))}
          >
            {day.day}
          </button>
        ))}
      </div>
    </div>
  );
}
