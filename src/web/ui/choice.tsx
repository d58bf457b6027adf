import { ChevronDown } from 'lucide-react';
import { useId } from 'react';
import { type Option, OptionList } from './option-list';
import { Popover, type PopoverProps } from './popover';

interface ChoiceProps<Id extends string> extends Omit<PopoverProps, 'children' | 'value'> {
  label: string;
  options: readonly (Option & { id: Id })[];
  value: Id | null | undefined;
  /** Called only with another option than `value`. */
  onChoose: (id: Id) => void;
  /** Shown while `value` is none of the options. */
  placeholder?: string;
  /** Reads as text until it is pointed at. */
  inline?: boolean;
}

/** One of several. Unlike in a `<select>`, the arrows choose nothing: only Enter or a click does. */
export function Choice<Id extends string>({
  label,
  options,
  value,
  onChoose,
  placeholder = 'None',
  inline,
  className = '',
  ...popover
}: ChoiceProps<Id>) {
  const valueId = useId();
  const current = options.find(({ id }) => id === value);
  const face = (
    <>
      <span aria-hidden className="mark">
        {current?.mark}
      </span>
      <span id={valueId} className={current ? 'clip grow' : 'clip grow muted'}>
        {current?.name ?? placeholder}
      </span>
      {!inline && <ChevronDown aria-hidden />}
    </>
  );
  return (
    <Popover
      look={inline ? 'quiet' : 'plain'}
      className={`choice ${className}`}
      aria-label={label}
      aria-describedby={valueId}
      face={face}
      {...popover}
    >
      {(close) => (
        <OptionList
          many={false}
          options={options}
          chosen={current ? [current.id] : []}
          onToggle={(id, isChosen) => {
            close();
            if (isChosen) onChoose(id as Id);
          }}
        />
      )}
    </Popover>
  );
}
