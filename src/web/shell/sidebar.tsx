import {
  BookOpen,
  Braces,
  ChevronsUpDown,
  Keyboard,
  Lock,
  LogOut,
  Plus,
  Search,
  Settings,
  SquareKanban,
} from 'lucide-react';
import { Fragment, use } from 'react';
import type { Guild } from '../../client';
import { ChecklistEntry } from '../admin/first-run/checklist-entry';
import { signOut } from '../api/sign-out';
import { NewProject } from '../board/new-project';
import { toastFailure } from '../live/toast-failure';
import { useLive, useRecords, WorkspaceContext } from '../live/workspace';
import { Avatar } from '../ui/avatar';
import { Button } from '../ui/button';
import { defaultFirst } from '../ui/by-name';
import { Menu } from '../ui/menu';
import { Logo } from '../ui/sheet';
import { guildHref, placeHref, projectHref, sectionHref } from './addresses';
import { type Place, placesIn } from './places';
import type { Viewer } from './session';
import { SettingsLinks } from './settings-links';
import { Entry } from './sidebar-entry';
import { FoldingGroup } from './sidebar-group';

export interface SidebarProps {
  viewer: Viewer;
  guildId?: string;
  /** The id of the project, or the path of the section, that is open. */
  current?: string;
  isInSettings: boolean;
  backHref?: string;
  openPalette: () => void;
  openShortcuts: () => void;
}

function Places({ guild, group, current }: { guild: Guild; group: Place['group']; current?: string }) {
  const projects = useRecords('projects');
  return (
    <>
      {placesIn(guild, projects)
        .filter((place) => place.group === group)
        .map(({ path, name, icon, Badge, Entries }) => (
          <Fragment key={path}>
            <Entry href={placeHref(guild.id, path)} {...{ name, icon }} isCurrent={path === current}>
              {Badge && <Badge />}
            </Entry>
            {Entries && <Entries current={current} />}
          </Fragment>
        ))}
    </>
  );
}

function Projects({ guildId, current }: { guildId: string; current?: string }) {
  const projects = useRecords('projects').toSorted(defaultFirst);
  return (
    <FoldingGroup name="Projects" action={<NewProject />}>
      {projects.map(({ id, name, isPersonal }) => (
        <Entry
          key={id}
          href={projectHref(guildId, id)}
          name={name}
          icon={isPersonal ? Lock : SquareKanban}
          isCurrent={id === current}
        />
      ))}
    </FoldingGroup>
  );
}

export const PALETTE_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘K' : 'Ctrl K';

export function Sidebar({
  viewer,
  guildId,
  current,
  isInSettings,
  backHref,
  openPalette,
  openShortcuts,
}: SidebarProps) {
  const workspace = use(WorkspaceContext);
  const guild = useLive(workspace, () => workspace?.guild);
  const name = (guild ?? viewer.guilds.find(({ id }) => id === guildId))?.name ?? 'Guildhall';

  return (
    <nav className="sidebar" aria-label="Main">
      <Menu
        className="switcher"
        aria-label={`Workspace: ${name}`}
        disabled={viewer.guilds.length === 0}
        face={
          <>
            <Logo />
            <span className="clip grow">{name}</span>
            <ChevronsUpDown aria-hidden />
          </>
        }
        heading="Workspaces"
        items={[
          ...viewer.guilds.map(({ id, name }) => ({
            name,
            href: guildHref(id),
            isCurrent: id === guildId,
          })),
          viewer.isOperator && {
            name: 'Add a workspace',
            icon: Plus,
            href: sectionHref(guildId, 'workspaces'),
          },
        ]}
      />
      {isInSettings || !guildId ? (
        <SettingsLinks {...{ viewer, guild, current, backHref }} />
      ) : (
        <>
          {guild && (
            <Button className="find" icon={Search} onClick={openPalette}>
              <span className="grow">Search</span>
              <kbd aria-hidden>{PALETTE_KEYS}</kbd>
            </Button>
          )}
          <div className="sidebar-links">
            {guild && (
              <>
                <section>
                  <Places guild={guild} group="own" current={current} />
                </section>
                <Projects guildId={guild.id} current={current} />
                <FoldingGroup name="Workspace">
                  <Places guild={guild} group="shared" current={current} />
                </FoldingGroup>
              </>
            )}
          </div>
          {guild && <ChecklistEntry guild={guild} current={current} />}
          <Entry href={sectionHref(guildId, 'profile')} name="Settings" icon={Settings} isCurrent={false} />
        </>
      )}
      <Menu
        aria-label="Your account"
        face={
          <>
            <Avatar name={viewer.name} />
            <span className="clip">{viewer.name}</span>
          </>
        }
        heading={viewer.email ?? viewer.name}
        items={[
          { name: 'Keyboard shortcuts', icon: Keyboard, onAction: openShortcuts },
          { name: 'REST API', icon: BookOpen, href: '/docs', newTab: true },
          { name: 'GraphQL API', icon: Braces, href: '/graphql', newTab: true },
          {
            name: 'Sign out',
            icon: LogOut,
            onAction: () => void signOut().catch(toastFailure),
          },
        ]}
      />
    </nav>
  );
}
