import './account.css';
import { Lock } from 'lucide-react';
import { type ComponentType, use } from 'react';
import { Redirect } from 'wouter';
import { useRead } from '../api/use-read';
import { useChangeCount, useLive, WorkspaceContext } from '../live/workspace';
import { sectionHref } from '../shell/addresses';
import { useHeading } from '../shell/frame';
import { findSection, sectionsFor } from '../shell/sections';
import { datesOf, LOCAL_DATES } from '../ui/dates';
import { Empty, Loaded } from '../ui/states';
import { type AccountProps, WORKSPACE, type WorkspaceProps } from './section';

interface InGuildProps extends AccountProps {
  guildId: string;
  Content: ComponentType<WorkspaceProps>;
}

function InGuild({ guildId, Content, ...account }: InGuildProps) {
  const reading = useRead(
    WORKSPACE,
    { guildId },
    useChangeCount(({ type }) => type === 'guild.updated'),
  );
  return (
    <Loaded of={reading}>
      {({ guild }) => guild && <Content guild={guild} reloadGuild={reading.reload} {...account} />}
    </Loaded>
  );
}

export default function AccountPage({
  section,
  ...session
}: Omit<AccountProps, 'dates'> & { section: string }) {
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
      {named.standsAlone ? (
        <named.Page {...account} />
      ) : (
        guild && <InGuild guildId={guild.id} Content={named.Page} {...account} />
      )}
    </div>
  );
}
