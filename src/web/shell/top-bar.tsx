import { BookOpen, Braces, Check, ChevronsUpDown, LogOut, Settings, SquareKanban } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { write } from '../api/client';
import { messageOf } from '../api/failures';
import { graphql } from '../../client/graphql';
import { Avatar } from '../ui/avatar';
import { Button } from '../ui/button';
import { Popover } from '../ui/popover';
import { Logo } from '../ui/sheet';
import { toast } from '../ui/toasts';
import { BASE_PATH, currentPath } from './base-path';
import type { Viewer } from './session';

const SIGN_OUT = graphql(`
  mutation SignOut {
    signOut
  }
`);

const signOut = () =>
  write(SIGN_OUT, {}).then(
    () => location.assign(`${BASE_PATH}/sign-in`),
    (error: unknown) => toast(messageOf(error), { failed: true }),
  );

interface SwitcherProps {
  what: string;
  current?: { id: string; name: string };
  choices: { id: string; name: string; mark?: ReactNode }[];
  hrefOf: (id: string) => string;
}

export const Switcher = ({ what, current, choices, hrefOf }: SwitcherProps) => (
  <Popover
    className="switcher"
    aria-label={`${what}: ${current?.name ?? 'choose'}`}
    face={
      <>
        <span className="clip">{current?.name ?? what}</span>
        <ChevronsUpDown aria-hidden />
      </>
    }
  >
    {(close) => (
      <>
        <small>{what}s</small>
        {choices.map(({ id, name, mark }) => (
          <Link key={id} className="button quiet" href={hrefOf(id)} onClick={close}>
            <span className="clip grow">{name}</span>
            {mark}
            {id === current?.id && <Check aria-label="current" />}
          </Link>
        ))}
      </>
    )}
  </Popover>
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
    <Popover className="icon-only" aria-label="Your account" face={<Avatar name={viewer.name} />}>
      {(close) => (
        <>
          <small className="clip">{viewer.email ?? viewer.name}</small>
          <Link className="button quiet" href="/" onClick={close}>
            <SquareKanban aria-hidden /> Board
          </Link>
          <Link className="button quiet" href="/account" onClick={close}>
            <Settings aria-hidden /> Account and workspace
          </Link>
          <a className="button quiet" href={`${BASE_PATH}/docs`}>
            <BookOpen aria-hidden /> REST API
          </a>
          <a className="button quiet" href={`${BASE_PATH}/graphql`}>
            <Braces aria-hidden /> GraphQL API
          </a>
          <Button look="quiet" icon={LogOut} onClick={() => void signOut()}>
            Sign out
          </Button>
        </>
      )}
    </Popover>
  </header>
);
