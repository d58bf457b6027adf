import './knowledge.css';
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

/** For an action that has no form to show its failure in. */
export const attempt = (action: Promise<unknown>) => void action.catch(toastFailure);
