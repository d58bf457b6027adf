import './account.css';
import { Lock } from 'lucide-react';
import { use } from 'react';
import { Redirect } from 'wouter';
import { useLive, WorkspaceContext } from '../live/workspace';
import { sectionHref } from '../shell/addresses';
import { useHeading } from '../shell/frame';
import { findSection, sectionsFor } from '../shell/sections';
import type { Session } from '../shell/session';
import { datesOf, LOCAL_DATES } from '../ui/dates';
import { Empty } from '../ui/states';

export default function AccountPage({ section, ...session }: Session & { section: string }) {
  const workspace = use(WorkspaceContext);
  const guild = useLive(workspace, () => workspace?.guild);
  const named = findSection(section);
  useHeading(named?.name ?? 'Settings', `settings/${section}`);
  if (!named) return <Redirect replace to={sectionHref(guild?.id, 'profile')} />;
  if (!sectionsFor(session.viewer, guild).includes(named))
    return (
      <Empty icon={Lock} title="These settings are not open to you">
        <p>They need a permission that you lack, or something that this server has not set up.</p>
      </Empty>
    );

  const account = { ...session, dates: guild ? datesOf(guild) : LOCAL_DATES };
  return (
    <div className={named.isWide ? 'account wide' : 'account'}>
      {named.standsAlone ? <named.Page {...account} /> : guild && <named.Page guild={guild} {...account} />}
    </div>
  );
}
