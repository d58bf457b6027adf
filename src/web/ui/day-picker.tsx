import { parseDate } from '@internationalized/date';
import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import { Button, Calendar, CalendarCell, CalendarGrid, Heading } from 'react-aria-components';
import { Popover, type PopoverProps } from './popover';

interface DayPickerProps extends Omit<PopoverProps, 'children' | 'value'> {
  label: string;
  /** As `yyyy-MM-dd`, like what `onPick` is given. */
  value: string | null | undefined;
  onPick: (day: string) => void;
}

/** An icon that opens a calendar. */
export const DayPicker = ({ label, value, onPick, ...popover }: DayPickerProps) => (
  <Popover className="icon-only" icon={CalendarDays} aria-label={label} title={label} {...popover}>
    {(close) => (
      <Calendar
        className="calendar"
        autoFocus
        value={value ? parseDate(value) : null}
        onChange={(day) => {
          close();
          onPick(day.toString());
        }}
      >
        <div className="row">
          <Heading className="grow" />
          <Button slot="previous" className="button quiet icon-only" data-repeats>
            <ChevronLeft aria-hidden />
          </Button>
          <Button slot="next" className="button quiet icon-only" data-repeats>
            <ChevronRight aria-hidden />
          </Button>
        </div>
        <CalendarGrid>{(date) => <CalendarCell className="calendar-day" date={date} />}</CalendarGrid>
      </Calendar>
    )}
  </Popover>
);
