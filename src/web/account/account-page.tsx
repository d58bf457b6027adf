import './account.css';
import { type ComponentType, use } from 'react';
import { Redirect } from 'wouter';
import { useRead } from '../api/use-read';
import { useChangeCount, useLive, WorkspaceContext } from '../live/workspace';
import { sectionHref } from '../shell/addresses';
import { useHeading } from '../shell/frame';
import { ACCOUNT_SECTIONS, workspaceSections } from '../shell/sections';
import { datesOf, LOCAL_DATES } from '../ui/dates';
import { Loaded } from '../ui/states';
import { ApiKeys } from './api-keys';
import { AuthorisedApps } from './authorised-apps';
import { Booking } from './booking-links';
import { CalendarFeed } from './calendar-feed';
import { ChatLink } from './chat-link';
import { Members } from './members';
import { Profile } from './profile';
import { type AccountProps, WORKSPACE, type WorkspaceProps } from './section';
import { Settings } from './settings';

const OWN: Record<string, ComponentType<AccountProps>> = {
  profile: Profile,
  keys: ApiKeys,
  apps: AuthorisedApps,
};

const SHARED: Record<string, ComponentType<WorkspaceProps>> = {
  members: Members,
  booking: Booking,
  calendar: CalendarFeed,
  chat: ChatLink,
  settings: Settings,
};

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
  const open = [...ACCOUNT_SECTIONS, ...workspaceSections(session.viewer, guild)].find(
    ({ path }) => path === section,
  );
  useHeading(open?.name ?? 'Account', `settings/${section}`);
  if (!open) return <Redirect replace to={sectionHref(guild?.id, 'profile')} />;

  const account = { ...session, dates: guild ? datesOf(guild) : LOCAL_DATES };
  const [Own, Shared] = [OWN[section], SHARED[section]];
  return (
    <div className="account">
      {Own && <Own {...account} />}
      {Shared && guild && <InGuild guildId={guild.id} Content={Shared} {...account} />}
    </div>
  );
}
