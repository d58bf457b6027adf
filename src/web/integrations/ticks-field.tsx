import { Check } from '../ui/form';

interface TicksFieldProps {
  legend: string;
  hint: string;
  name: string;
  options: readonly { id: string; name: string }[];
  chosen: readonly string[];
}

/** Any number of the options, as boxes of a form, which its draft then keeps. */
export const TicksField = ({ legend, hint, name, options, chosen }: TicksFieldProps) => (
  <fieldset className="field">
    <legend>{legend}</legend>
    <div className="ticks">
      {options.map((option) => (
        <Check
          key={option.id}
          name={name}
          value={option.id}
          label={option.name}
          defaultChecked={chosen.includes(option.id)}
        />
      ))}
    </div>
    <small>{hint}</small>
  </fieldset>
);
