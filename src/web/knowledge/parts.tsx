import './knowledge.css';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toastFailure } from '../live/toast-failure';
import { Button } from '../ui/button';

const STEP = 100;

/** Draws a long list a hundred rows at a time. */
export function Stepwise<Item>({
  items,
  children,
}: {
  items: Item[];
  children: (shown: Item[]) => ReactNode;
}) {
  const [count, setCount] = useState(STEP);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <Button look="quiet" className="show-more" onClick={() => setCount(count + STEP)}>
          Show more ({items.length - count} left)
        </Button>
      )}
    </>
  );
}

export const FindField = ({
  label,
  value,
  onText,
}: {
  label: string;
  value: string;
  onText: (text: string) => void;
}) => (
  <label className="find-field grow">
    <Search aria-hidden />
    <input
      className="input"
      type="search"
      aria-label={label}
      placeholder={`${label}…`}
      maxLength={200}
      value={value}
      onChange={({ target }) => onText(target.value)}
    />
  </label>
);

/** For an action that has no form to show its failure in. */
export const attempt = (action: Promise<unknown>) => void action.catch(toastFailure);

export const byName = (a: string, b: string) => a.localeCompare(b, undefined, { numeric: true });
