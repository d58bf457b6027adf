import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button';
import { Check } from './form';
import { Popover, type PopoverProps } from './popover';

export interface Option {
  id: string;
  name: string;
  mark?: ReactNode;
  disabled?: boolean;
}

interface ChoiceProps {
  options: Option[];
  chosen: readonly string[];
  onToggle: (id: string, isChosen: boolean) => void;
  /** Offers to make an option out of what was typed. */
  onCreate?: (name: string) => void;
}

const MOST_SHOWN = 50;

function Choices({ options, chosen, onToggle, onCreate }: ChoiceProps) {
  const [typed, setTyped] = useState('');
  const wanted = typed.trim().toLowerCase();
  const found = options.filter(({ name }) => name.toLowerCase().includes(wanted));
  const isNew = wanted !== '' && !found.some(({ name }) => name.toLowerCase() === wanted);

  return (
    <>
      <input
        className="popover-search"
        aria-label="Find"
        placeholder={onCreate ? 'Find or create…' : 'Find…'}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {found.slice(0, MOST_SHOWN).map(({ id, name, mark, disabled }) => (
        <Check
          key={id}
          checked={chosen.includes(id)}
          disabled={disabled}
          onChange={(event) => onToggle(id, event.target.checked)}
          label={
            <>
              <span aria-hidden className="mark">
                {mark}
              </span>
              <span className="clip">{name}</span>
            </>
          }
        />
      ))}
      {found.length > MOST_SHOWN && <small>Type to find among {found.length}.</small>}
      {onCreate && isNew ? (
        <Button
          look="quiet"
          icon={Plus}
          onClick={() => {
            onCreate(typed.trim());
            setTyped('');
          }}
        >
          <span className="clip">Create “{typed.trim()}”</span>
        </Button>
      ) : (
        found.length === 0 && <small>Nothing to choose.</small>
      )}
    </>
  );
}

/** A button that opens a searchable list to tick any number of. */
export const Picker = ({
  options,
  chosen,
  onToggle,
  onCreate,
  ...popover
}: ChoiceProps & Omit<PopoverProps, 'children' | 'onToggle'>) => (
  <Popover {...popover}>{() => <Choices {...{ options, chosen, onToggle, onCreate }} />}</Popover>
);

export const toggled = (ids: readonly string[], id: string, isChosen: boolean) => [
  ...ids.filter((other) => other !== id),
  ...(isChosen ? [id] : []),
];
