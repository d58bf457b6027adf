import {
  Blocks,
  CalendarClock,
  KeyRound,
  type LucideIcon,
  MessageSquare,
  Rss,
  Settings2,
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
    Page: lazy(() => import('../account/settings').then(({ Settings }) => ({ default: Settings }))),
  },
  {
    path: 'members',
    name: 'Members',
    icon: UsersRound,
    group: 'workspace',
    Page: lazy(() => import('../account/members').then(({ Members }) => ({ default: Members }))),
  },
  ...INTEGRATION_SECTIONS,
];

export const findSection = (path: string) => SECTIONS.find((section) => section.path === path);

/** Those that the person can use. */
export const sectionsFor = (viewer: Viewer, guild: Guild | undefined) =>
  SECTIONS.filter((section) =>
    section.standsAlone
      ? (section.isOffered?.(guild, viewer) ?? true)
      : guild && (section.isOffered?.(guild, viewer) ?? true),
  );
