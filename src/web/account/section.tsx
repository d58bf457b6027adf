import type { ReactNode } from 'react';
import type { Guild } from '../../client';
import type { Session } from '../shell/session';
import type { Dates } from '../ui/dates';

export interface AccountProps extends Session {
  dates: Dates;
}

export type WorkspaceProps = AccountProps & { guild: Guild };

interface SectionProps {
  title: string;
  lead?: string;
  action?: ReactNode;
  children: ReactNode;
}

export const Section = ({ title, lead, action, children }: SectionProps) => (
  <section className="stack" aria-label={title}>
    <header className="row wrap">
      <div className="grow">
        <h2>{title}</h2>
        {lead && <p className="muted">{lead}</p>}
      </div>
      {action}
    </header>
    {children}
  </section>
);

/** Rows, or a line saying that there are none. */
export const List = ({ empty, children }: { empty: string; children?: ReactNode[] }) =>
  children?.length ? <ul className="list">{children}</ul> : <p className="no-rows">{empty}</p>;

export const Row = ({
  mark,
  name,
  facts,
  children,
}: {
  mark?: ReactNode;
  name: string;
  facts: unknown[];
  children?: ReactNode;
}) => (
  <li>
    {mark}
    <div className="grow">
      <strong>{name}</strong>
      <small>{facts.filter(Boolean).join(' · ')}</small>
    </div>
    {children}
  </li>
);
