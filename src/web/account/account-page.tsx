import './account.css';
import {
  ArrowLeft,
  Blocks,
  CalendarClock,
  MessageSquare,
  Rss,
  Settings2,
  KeyRound,
  type LucideIcon,
  UserRound,
  UsersRound,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { Link, Redirect } from 'wouter';
import { useRead } from '../api/use-read';
import { SignedIn } from '../shell/session';
import { TopBar } from '../shell/top-bar';
import { useGuildId } from '../shell/use-guild';
import { datesOf, LOCAL_DATES } from '../ui/dates';
import { Loaded } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { ApiKeys } from './api-keys';
import { AuthorisedApps } from './authorised-apps';
import { Booking } from './booking-links';
import { CalendarFeed } from './calendar-feed';
import { ChatLink } from './chat-link';
import { Members } from './members';
import { Profile } from './profile';
import { type AccountProps, WORKSPACE, type Workspace, type WorkspaceProps } from './section';
import { Settings } from './settings';

interface Tab<Props> {
  path: string;
  name: string;
  icon: LucideIcon;
  Content: ComponentType<Props>;
  isOffered?: (guild: Workspace) => boolean;
}

const ACCOUNT_TABS: Tab<AccountProps>[] = [
  { path: '', name: 'Profile', icon: UserRound, Content: Profile },
  { path: 'keys', name: 'API keys', icon: KeyRound, Content: ApiKeys },
  { path: 'apps', name: 'Apps', icon: Blocks, Content: AuthorisedApps },
];

const WORKSPACE_TABS: Tab<WorkspaceProps>[] = [
  { path: 'booking', name: 'Booking', icon: CalendarClock, Content: Booking },
  { path: 'calendar', name: 'Calendar feed', icon: Rss, Content: CalendarFeed },
  {
    path: 'chat',
    name: 'Chat app',
    icon: MessageSquare,
    Content: ChatLink,
    isOffered: (guild) => guild.chatApp.configured,
  },
  { path: 'members', name: 'Members', icon: UsersRound, Content: Members },
  {
    path: 'settings',
    name: 'Settings',
    icon: Settings2,
    Content: Settings,
    isOffered: (guild) => guild.myPermissions.includes('MANAGE_SETTINGS'),
  },
];

type PageProps = Omit<AccountProps, 'dates'> & { section: string };

function Tabs({
  section,
  workspace,
  ...account
}: PageProps & { workspace?: Omit<WorkspaceProps, keyof AccountProps> }) {
  const guild = workspace?.guild;
  const workspaceTabs = WORKSPACE_TABS.filter(({ isOffered }) => guild && (isOffered?.(guild) ?? true));
  const isOpen = ({ path }: { path: string }) => path === section;
  const [own, shared] = [ACCOUNT_TABS.find(isOpen), workspaceTabs.find(isOpen)];
  const title = (own ?? shared)?.name;
  useTitle(title ?? 'Account');
  if (!title) return <Redirect replace to="/account" />;

  const props = { ...account, dates: guild ? datesOf(guild) : LOCAL_DATES };
  const link = ({ path, name, icon: Icon }: Omit<Tab<never>, 'Content'>) => (
    <Link
      key={path}
      className="button quiet"
      href={`/account${path && `/${path}`}`}
      aria-current={path === section ? 'page' : undefined}
    >
      <Icon aria-hidden />
      {name}
    </Link>
  );

  return (
    <div className="account">
      <nav aria-label="Account">
        <Link className="button quiet" href="/">
          <ArrowLeft aria-hidden /> Board
        </Link>
        <small>You</small>
        {ACCOUNT_TABS.map(link)}
        {guild && <small className="clip">{guild.name}</small>}
        {workspaceTabs.map(link)}
      </nav>
      <main>
        <h1>{title}</h1>
        {own && <own.Content {...props} />}
        {workspace && shared && <shared.Content {...workspace} {...props} />}
      </main>
    </div>
  );
}

function TabsInGuild({ guildId, ...props }: PageProps & { guildId: string }) {
  const reading = useRead(WORKSPACE, { guildId });
  return (
    <Loaded of={reading}>
      {({ guild }) => (
        <Tabs workspace={guild ? { guild, reloadGuild: reading.reload } : undefined} {...props} />
      )}
    </Loaded>
  );
}

function Account(props: PageProps) {
  const chosen = useGuildId(props.viewer);
  const guildId = props.viewer.guilds.find(({ id }) => id === chosen)?.id;
  return (
    <>
      <TopBar viewer={props.viewer} guildId={guildId} />
      {guildId ? <TabsInGuild key={guildId} guildId={guildId} {...props} /> : <Tabs {...props} />}
    </>
  );
}

export default function AccountPage({ params: { section = '' } }: { params: { section?: string } }) {
  return <SignedIn>{(viewer, reloadViewer) => <Account {...{ viewer, reloadViewer, section }} />}</SignedIn>;
}
