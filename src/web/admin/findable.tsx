import './admin.css';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button';
import { fold } from '../ui/fold';
import { SearchField } from '../ui/search-field';

interface FindableProps<Item> {
  /** What the search field is called. */
  label: string;
  items: Item[];
  textOf: (item: Item) => string;
  /** How many are drawn at first, and with each "Show more". */
  step?: number;
  /** Stands before the search field. */
  controls?: ReactNode;
  empty: string;
  children: (shown: Item[]) => ReactNode;
}

/** A list of any length, with a search field. */
export function Findable<Item>({
  label,
  items,
  textOf,
  step = 50,
  controls,
  empty,
  children,
}: FindableProps<Item>) {
  const [typed, setTyped] = useState('');
  const [most, setMost] = useState(step);
  const wanted = fold(typed.trim());
  const found = wanted ? items.filter((item) => fold(textOf(item)).includes(wanted)) : items;
  return (
    <>
      <div className="row wrap">
        {controls}
        <SearchField className="finder" label={label} value={typed} onText={setTyped} />
      </div>
      {found.length > 0 ? (
        children(found.slice(0, most))
      ) : (
        <p className="no-rows">{wanted ? `Nothing matches “${typed.trim()}”.` : empty}</p>
      )}
      {found.length > most && (
        <div className="row">
          <small className="grow">
            {most.toLocaleString('en')} of {found.length.toLocaleString('en')}
          </small>
          <Button repeats onClick={() => setMost(most + step)}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
