import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { lastVisited, noteVisit } from './last-visited';

interface GroupProps {
  name: string;
  /** Stands at the end of the heading. */
  action?: ReactNode;
  children: ReactNode;
}

/** Entries under a heading that folds them away. The browser remembers which are folded. */
export function FoldingGroup({ name, action, children }: GroupProps) {
  const key = `sidebar ${name}`;
  const [startsOpen] = useState(() => lastVisited(key) !== 'folded');
  return (
    <section className="folding">
      <details
        open={startsOpen}
        onToggle={({ currentTarget }) => noteVisit(key, currentTarget.open ? 'open' : 'folded')}
      >
        <summary>
          <small>{name}</small>
          <ChevronDown aria-hidden />
        </summary>
        {children}
      </details>
      {action}
    </section>
  );
}
