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
import type { Guild } from '../../client';
import type { Viewer } from './session';

export interface Section {
  path: string;
  name: string;
  icon: LucideIcon;
}

export const ACCOUNT_SECTIONS: Section[] = [
  { path: 'profile', name: 'Profile', icon: UserRound },
  { path: 'keys', name: 'API keys', icon: KeyRound },
  { path: 'apps', name: 'Apps', icon: Blocks },
];

/** Those that the member can use. */
export function workspaceSections(viewer: Viewer, guild: Guild | undefined): Section[] {
  if (!guild) return [];
  const hasChatApp = viewer.guilds.find(({ id }) => id === guild.id)?.chatApp.configured;
  return [
    { path: 'members', name: 'Members', icon: UsersRound },
    { path: 'booking', name: 'Booking', icon: CalendarClock },
    { path: 'calendar', name: 'Calendar feed', icon: Rss },
    ...(hasChatApp ? [{ path: 'chat', name: 'Chat app', icon: MessageSquare }] : []),
    ...(guild.myPermissions.includes('MANAGE_SETTINGS')
      ? [{ path: 'settings', name: 'Settings', icon: Settings2 }]
      : []),
  ];
}
