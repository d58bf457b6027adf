import { Plus, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Button, IconButton } from '../ui/button';
import { WEEKDAYS } from '../ui/weekdays';

interface Hours {
  start: string;
  end: string;
}

export type WeeklyHours = Hours & { weekday: (typeof WEEKDAYS)[number] };

export interface DateOverride {
  date: string;
  hours: Hours[];
}

export interface ListProps<Item> {
  items: Item[];
  onChange: (items: Item[]) => void;
}

export const OFFICE_HOURS = { start: '09:00', end: '17:00' };

interface HoursRowProps {
  hours: Hours;
  onChange: (fields: Partial<Hours>) => void;
  onRemove: () => void;
  children?: ReactNode;
}

function HoursRow({ hours: { start, end }, onChange, onRemove, children }: HoursRowProps) {
  const until = end === '24:00' ? '00:00' : end;
  return (
    <>
      <div className="row">
        {children}
        <input
          className="input"
          type="time"
          aria-label="From"
          required
          value={start}
          onChange={({ target }) => onChange({ start: target.value })}
        />
        <input
          className="input"
          type="time"
          aria-label="Until"
          required
          value={until}
          onChange={({ target }) => onChange({ end: target.value })}
        />
        <IconButton icon={X} label="Remove these hours" onClick={onRemove} />
      </div>
      {until > '00:00' && until <= start && (
        <small className="overnight" role="status">
          These hours run through the night, and end on the next day.
        </small>
      )}
    </>
  );
}

export const OpenHours = ({ items, onChange }: ListProps<WeeklyHours>) => (
  <fieldset className="field editable-rows open-hours">
    <legend>Open hours</legend>
    {items.map((hours, index) => {
      const change = (fields: Partial<WeeklyHours>) => onChange(items.with(index, { ...hours, ...fields }));
      return (
        <HoursRow
          key={index}
          hours={hours}
          onChange={change}
          onRemove={() => onChange(items.toSpliced(index, 1))}
        >
          <select
            className="input"
            aria-label="Day"
            value={hours.weekday}
            onChange={({ target }) => change({ weekday: target.value as WeeklyHours['weekday'] })}
          >
            {WEEKDAYS.map((day) => (
              <option key={day} value={day}>
                {day.charAt(0) + day.slice(1, 3).toLowerCase()}
              </option>
            ))}
          </select>
        </HoursRow>
      );
    })}
    <Button
      look="quiet"
      icon={Plus}
      repeats
      onClick={() => onChange([...items, { weekday: 'MONDAY', ...OFFICE_HOURS }])}
    >
      Add hours
    </Button>
  </fieldset>
);

export const DateOverrides = ({ items, onChange }: ListProps<DateOverride>) => (
  <fieldset className="field editable-rows open-hours">
    <legend>Days off and other hours</legend>
    {items.map(({ date, hours }, index) => {
      const change = (fields: Partial<DateOverride>) =>
        onChange(items.with(index, { date, hours, ...fields }));
      return (
        <Fragment key={index}>
          <div className="row">
            <input
              className="input"
              type="date"
              aria-label="Date"
              required
              value={date}
              onChange={({ target }) => change({ date: target.value })}
            />
            {hours.length === 0 && <span className="chip">Closed</span>}
            <IconButton
              icon={Plus}
              label="Add hours on this date"
              onClick={() => change({ hours: [...hours, OFFICE_HOURS] })}
            />
            <IconButton
              icon={X}
              label="Remove this date"
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </div>
          {hours.map((stretch, at) => (
            <HoursRow
              key={at}
              hours={stretch}
              onChange={(fields) => change({ hours: hours.with(at, { ...stretch, ...fields }) })}
              onRemove={() => change({ hours: hours.toSpliced(at, 1) })}
            >
              <span className="indent" />
            </HoursRow>
          ))}
        </Fragment>
      );
    })}
    <Button look="quiet" icon={Plus} onClick={() => onChange([...items, { date: '', hours: [] }])}>
      Add a date
    </Button>
  </fieldset>
);
