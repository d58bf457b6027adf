import './account.css';
import { ArrowLeft, KeyRound, type LucideIcon, UserRound, UsersRound } from 'lucide-react';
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
import { Members } from './members';
import { Profile } from './profile';
import { type AccountProps, WORKSPACE, type Workspace, type WorkspaceProps } from './section';

interface Tab<Props> {
  path: string;
  name: string;
  icon: LucideIcon;
  Content: ComponentType<Props>;
}

const ACCOUNT_TABS: Tab<AccountProps>[] = [
  { path: '', name: 'Profile', icon: UserRound, Content: Profile },
  { path: 'keys', name: 'API keys', icon: KeyRound, Content: ApiKeys },
];

const WORKSPACE_TABS: Tab<WorkspaceProps>[] = [
  { path: 'members', name: 'Members', icon: UsersRound, Content: Members },
];

type PageProps = Omit<AccountProps, 'dates'> & { section: string };

function Tabs({ section, guild, ...account }: PageProps & { guild?: Workspace | null }) {
  const isOpen = ({ path }: { path: string }) => path === section;
  const [own, shared] = [ACCOUNT_TABS.find(isOpen), guild && WORKSPACE_TABS.find(isOpen)];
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
        {guild && WORKSPACE_TABS.map(link)}
      </nav>
      <main>
        <h1>{title}</h1>
        {own && <own.Content {...props} />}
        {guild && shared && <shared.Content key={guild.id} guild={guild} {...props} />}
      </main>
    </div>
  );
}

function TabsInGuild({ guildId, ...props }: PageProps & { guildId: string }) {
  const reading = useRead(WORKSPACE, { guildId });
  return <Loaded of={reading}>{({ guild }) => <Tabs guild={guild} {...props} />}</Loaded>;
}

function Account(props: PageProps) {
  const chosen = useGuildId(props.viewer);
  const guildId = props.viewer.guilds.find(({ id }) => id === chosen)?.id;
  return (
    <>
      <TopBar viewer={props.viewer} guildId={guildId} />
      {guildId ? <TabsInGuild guildId={guildId} {...props} /> : <Tabs {...props} />}
    </>
  );
}

export default function AccountPage({ params: { section = '' } }: { params: { section?: string } }) {
  return <SignedIn>{(viewer, reloadViewer) => <Account {...{ viewer, reloadViewer, section }} />}</SignedIn>;
}
