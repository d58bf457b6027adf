import { DateTime } from 'luxon';
import { useEffect, useRef } from 'react';
import { Check, Field, type FormValues } from '../ui/form';
import type { Times } from './operations';

export const TIME_FIELDS = ['allDay', 'start', 'startTime', 'end', 'endTime'];

/** The times that a form holds, or those so many days later. */
export function timesIn({ text, checked }: FormValues, zone: string, days = 0): Times {
  const allDay = checked('allDay');
  const read = (name: string) => {
    const date = DateTime.fromISO(text(name)).plus({ days }).toISODate() ?? '';
    return allDay
      ? date
      : (DateTime.fromISO(`${date}T${text(`${name}Time`)}`, { zone })
          .toUTC()
          .toISO() ?? '');
  };
  return { allDay, start: read('start'), end: read('end') };
}

/** A date and a time of day, as the form's two inputs of this name hold them. */
function inputsOf(fields: HTMLElement | null, name: string) {
  const [date, time] = [name, `${name}Time`].map((each) => fields?.querySelector(`[name=${each}]`)) as [
    HTMLInputElement,
    HTMLInputElement,
  ];
  return { date, time, value: DateTime.fromISO(`${date.value}T${time.value}`, { zone: 'UTC' }) };
}

export function TimeFields({ times: { allDay, start, end }, zone }: { times: Times; zone: string }) {
  const shown = (value: string, format: string) => DateTime.fromISO(value, { zone }).toFormat(format);
  const [startDate, startTime] = [shown(start, 'yyyy-MM-dd'), allDay ? '09:00' : shown(start, 'HH:mm')];
  const fields = useRef<HTMLDivElement>(null);
  const lastStart = useRef<DateTime>(undefined);
  // By now the form has put its draft, or a newer stored value, into the inputs.
  useEffect(() => {
    lastStart.current = inputsOf(fields.current, 'start').value;
  }, [startDate, startTime]);

  function takeEndAlong() {
    const [from, to] = [inputsOf(fields.current, 'start').value, inputsOf(fields.current, 'end')];
    if (!from.isValid) return;
    const moved = to.value.plus(from.diff(lastStart.current?.isValid ? lastStart.current : from));
    lastStart.current = from;
    if (!moved.isValid) return;
    to.date.value = moved.toFormat('yyyy-MM-dd');
    to.time.value = moved.toFormat('HH:mm');
  }

  return (
    <div ref={fields} className="time-fields">
      <Field
        label="Start"
        name="start"
        type="date"
        required
        defaultValue={startDate}
        onChange={takeEndAlong}
      />
      <Field
        label="Start time"
        name="startTime"
        type="time"
        defaultValue={startTime}
        onChange={takeEndAlong}
      />
      <Field label="End" name="end" type="date" required defaultValue={shown(end, 'yyyy-MM-dd')} />
      <Field
        label="End time"
        name="endTime"
        type="time"
        defaultValue={allDay ? '10:00' : shown(end, 'HH:mm')}
      />
      <Check label="All day" name="allDay" defaultChecked={allDay} />
      <small className="clip">{zone.replaceAll('_', ' ')}</small>
    </div>
  );
}
