import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import type { Session } from '../shell/session';
import type { Dates } from '../ui/dates';

export const WORKSPACE = graphql(`
  query AccountWorkspace($guildId: ID!) {
    guild(id: $guildId) {
      id
      name
      ownerId
      dateFormat
      timezone
      userTimezones
      chatApp {
        configured
      }
      myPermissions
      me {
        id
        timezone
      }
    }
  }
`);

export type Workspace = NonNullable<ResultOf<typeof WORKSPACE>['guild']>;

export interface AccountProps extends Session {
  dates: Dates;
}

export type WorkspaceProps = AccountProps & { guild: Workspace; reloadGuild: () => Promise<void> };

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
