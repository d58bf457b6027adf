import {
  Blocks,
  Building2,
  CalendarClock,
  Contact,
  KeyRound,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  Rss,
  Settings2,
  Shield,
  SquareKanban,
  Tag,
  UserRound,
  UsersRound,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Guild } from '../../client';
import type { AccountProps, WorkspaceProps } from '../account/section';
import { INTEGRATION_SECTIONS } from '../integrations/sections';
import type { Viewer } from './session';

export const SECTION_GROUPS = {
  account: 'Account',
  workspace: 'Workspace',
  integrations: 'Integrations',
  operator: 'Operator',
};

interface Listed {
  path: string;
  name: string;
  icon: LucideIcon;
  group: keyof typeof SECTION_GROUPS;
  /** Gives a table or a matrix more room than a form needs. */
  isWide?: boolean;
}

interface WorkspaceSection extends Listed {
  standsAlone?: false;
  isOffered?: (guild: Guild, viewer: Viewer) => boolean;
  Page: ComponentType<WorkspaceProps>;
}

/** One that someone who is in no workspace has too. */
interface LoneSection extends Listed {
  standsAlone: true;
  isOffered?: (guild: Guild | undefined, viewer: Viewer) => boolean;
  Page: ComponentType<AccountProps>;
}

/** A page of the settings, at `/g/{guild}/settings/{path}` and `/account/{path}`. */
export type SettingsSection = WorkspaceSection | LoneSection;

const SECTIONS: SettingsSection[] = [
  {
    path: 'profile',
    name: 'Profile',
    icon: UserRound,
    group: 'account',
    standsAlone: true,
    Page: lazy(() => import('../account/profile').then(({ Profile }) => ({ default: Profile }))),
  },
  {
    path: 'booking',
    name: 'Booking',
    icon: CalendarClock,
    group: 'account',
    Page: lazy(() => import('../account/booking-links').then(({ Booking }) => ({ default: Booking }))),
  },
  {
    path: 'calendar',
    name: 'Calendar feed',
    icon: Rss,
    group: 'account',
    Page: lazy(() =>
      import('../account/calendar-feed').then(({ CalendarFeed }) => ({ default: CalendarFeed })),
    ),
  },
  {
    path: 'chat',
    name: 'Chat app',
    icon: MessageSquare,
    group: 'account',
    isOffered: (guild, { guilds }) => guilds.some(({ id, chatApp }) => id === guild.id && chatApp.configured),
    Page: lazy(() => import('../account/chat-link').then(({ ChatLink }) => ({ default: ChatLink }))),
  },
  {
    path: 'keys',
    name: 'API keys',
    icon: KeyRound,
    group: 'account',
    standsAlone: true,
    Page: lazy(() => import('../account/api-keys').then(({ ApiKeys }) => ({ default: ApiKeys }))),
  },
  {
    path: 'apps',
    name: 'Apps',
    icon: Blocks,
    group: 'account',
    standsAlone: true,
    Page: lazy(() =>
      import('../account/authorised-apps').then(({ AuthorisedApps }) => ({ default: AuthorisedApps })),
    ),
  },
  {
    path: 'settings',
    name: 'General',
    icon: Settings2,
    group: 'workspace',
    isOffered: (guild) => guild.myPermissions.includes('MANAGE_SETTINGS'),
    Page: lazy(() => import('../admin/workspace/general-section')),
  },
  {
    path: 'members',
    name: 'Members',
    icon: UsersRound,
    group: 'workspace',
    isWide: true,
    Page: lazy(() => import('../admin/members/members-section')),
  },
  {
    path: 'roles',
    name: 'Roles and teams',
    icon: Shield,
    group: 'workspace',
    isWide: true,
    Page: lazy(() => import('../admin/members/groups-section')),
  },
  {
    path: 'permissions',
    name: 'Permissions',
    icon: ListChecks,
    group: 'workspace',
    isWide: true,
    Page: lazy(() => import('../admin/permissions/permissions-section')),
  },
  {
    path: 'projects',
    name: 'Projects',
    icon: SquareKanban,
    group: 'workspace',
    Page: lazy(() => import('../admin/workspace/projects-section')),
  },
  {
    path: 'labels',
    name: 'Labels',
    icon: Tag,
    group: 'workspace',
    isOffered: (guild) => guild.myPermissions.includes('MANAGE_LABELS'),
    Page: lazy(() => import('../admin/workspace/labels-section')),
  },
  ...INTEGRATION_SECTIONS,
  {
    path: 'users',
    name: 'Users',
    icon: Contact,
    group: 'operator',
    standsAlone: true,
    isOffered: (_, viewer) => viewer.isOperator,
    Page: lazy(() => import('../admin/operator/users-section')),
  },
  {
    path: 'workspaces',
    name: 'Workspaces',
    icon: Building2,
    group: 'operator',
    standsAlone: true,
    isOffered: (_, viewer) => viewer.isOperator,
    Page: lazy(() => import('../admin/operator/workspaces-section')),
  },
];

export const findSection = (path: string) => SECTIONS.find((section) => section.path === path);

/** Those that the person can use. */
export const sectionsFor = (viewer: Viewer, guild: Guild | undefined) =>
  SECTIONS.filter((section) =>
    section.standsAlone
      ? (section.isOffered?.(guild, viewer) ?? true)
      : guild && (section.isOffered?.(guild, viewer) ?? true),
  );
