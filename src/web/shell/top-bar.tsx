import { BookOpen, Braces, ChevronsUpDown, LogOut, Settings, SquareKanban } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { messageOf } from '../api/failures';
import { signOut } from '../api/sign-out';
import { Avatar } from '../ui/avatar';
import { Menu } from '../ui/menu';
import { Logo } from '../ui/sheet';
import { toast } from '../ui/toasts';
import { currentPath } from './base-path';
import type { Viewer } from './session';

interface SwitcherProps {
  what: string;
  current?: { id: string; name: string };
  choices: { id: string; name: string; mark?: ReactNode }[];
  hrefOf: (id: string) => string;
}

export const Switcher = ({ what, current, choices, hrefOf }: SwitcherProps) => (
  <Menu
    className="switcher"
    aria-label={`${what}: ${current?.name ?? 'choose'}`}
    face={
      <>
        <span className="clip">{current?.name ?? what}</span>
        <ChevronsUpDown aria-hidden />
      </>
    }
    heading={`${what}s`}
    items={choices.map(({ id, name, mark }) => ({
      name,
      mark,
      href: hrefOf(id),
      isCurrent: id === current?.id,
    }))}
  />
);

interface TopBarProps {
  viewer: Viewer;
  guildId?: string;
  status?: ReactNode;
  children?: ReactNode;
}

export const TopBar = ({ viewer, guildId, status, children }: TopBarProps) => (
  <header className="top-bar">
    <Link href="/" aria-label="Guildhall: the board">
      <Logo />
    </Link>
    {viewer.guilds.length > 0 && (
      <Switcher
        what="Workspace"
        current={viewer.guilds.find(({ id }) => id === guildId)}
        choices={viewer.guilds}
        hrefOf={(id) => `${currentPath()}?guild=${encodeURIComponent(id)}`}
      />
    )}
    {children}
    <span className="grow" />
    {status}
    <Menu
      className="icon-only"
      aria-label="Your account"
      face={<Avatar name={viewer.name} />}
      heading={viewer.email ?? viewer.name}
      items={[
        { name: 'Board', icon: SquareKanban, href: '/' },
        { name: 'Account and workspace', icon: Settings, href: '/account' },
        { name: 'REST API', icon: BookOpen, href: '/docs', newTab: true },
        { name: 'GraphQL API', icon: Braces, href: '/graphql', newTab: true },
        {
          name: 'Sign out',
          icon: LogOut,
          onAction: () => void signOut().catch((error: unknown) => toast(messageOf(error), { failed: true })),
        },
      ]}
    />
  </header>
);
