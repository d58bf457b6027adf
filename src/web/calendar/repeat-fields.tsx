import { Check, Field, type FormValues, SelectField } from '../ui/form';
import { DAY_NAMES, PATTERNS, type Repeat } from './repeats';

export const REPEAT_FIELDS = ['pattern', 'interval', 'weekdays', 'count', 'rule'];

export const repeatIn = ({ text, number, all }: FormValues): Repeat => ({
  pattern: text('pattern'),
  interval: number('interval') ?? 1,
  weekdays: all('weekdays'),
  count: number('count'),
  rule: text('rule'),
});

/** The style sheet shows the fields that the pattern needs, so that they also follow a draft when it is restored. */
export const RepeatFields = ({ repeat, until }: { repeat: Repeat; until: string }) => (
  <div className="stack repeat-fields">
    <SelectField label="Repeats" name="pattern" defaultValue={repeat.pattern}>
      {Object.entries(PATTERNS).map(([pattern, name]) => (
        <option key={pattern} value={pattern}>
          {name}
        </option>
      ))}
    </SelectField>
    <fieldset className="row wrap if-weekly" aria-label="Weekdays">
      {Object.entries(DAY_NAMES).map(([day, name]) => (
        <Check
          key={day}
          label={name}
          name="weekdays"
          value={day}
          defaultChecked={repeat.weekdays.includes(day)}
        />
      ))}
    </fieldset>
    <div className="if-custom">
      <Field
        label="Rule"
        name="rule"
        hint="As in iCalendar, such as FREQ=MONTHLY;BYMONTHDAY=1,15"
        defaultValue={repeat.rule}
      />
    </div>
    <div className="field-pair if-repeated">
      <Field
        label="Interval"
        name="interval"
        type="number"
        min={1}
        max={3650}
        defaultValue={repeat.interval}
      />
      <Field
        label="Times in all"
        name="count"
        type="number"
        min={1}
        max={10_000}
        placeholder="No limit"
        defaultValue={repeat.count ?? ''}
      />
      <Field label="Last day" name="repeatUntil" type="date" defaultValue={until} />
    </div>
  </div>
);
