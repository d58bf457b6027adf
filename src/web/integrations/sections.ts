import { AppWindow, Bot, Globe, HardDrive, HeartPulse, Plug, Webhook } from 'lucide-react';
import { lazy } from 'react';
import type { SettingsSection } from '../shell/sections';

export const INTEGRATION_SECTIONS: SettingsSection[] = [
  {
    path: 'domains',
    name: 'Page domains',
    icon: Globe,
    group: 'workspace',
    isOffered: (guild) => guild.myPermissions.includes('MANAGE_PAGES'),
    Page: lazy(() => import('./domains')),
  },
  {
    path: 'storage',
    name: 'Storage',
    icon: HardDrive,
    group: 'workspace',
    isWide: true,
    Page: lazy(() => import('./storage')),
  },
  {
    path: 'health',
    name: 'Health',
    icon: HeartPulse,
    group: 'workspace',
    isOffered: (guild) => guild.myPermissions.includes('VIEW_WORKSPACE_HEALTH'),
    isWide: true,
    Page: lazy(() => import('./health')),
  },
  {
    path: 'connections',
    name: 'Connections',
    icon: Plug,
    group: 'integrations',
    isOffered: (guild, viewer) => viewer.isOperator || guild.myPermissions.includes('MANAGE_SETTINGS'),
    Page: lazy(() => import('./connections')),
  },
  // Whoever manages one project may have a webhook, so the page decides what it offers.
  {
    path: 'webhooks',
    name: 'Webhooks',
    icon: Webhook,
    group: 'integrations',
    isWide: true,
    Page: lazy(() => import('./webhooks')),
  },
  {
    path: 'coworkers',
    name: 'Coworkers',
    icon: Bot,
    group: 'integrations',
    Page: lazy(() => import('./coworkers')),
  },
  {
    path: 'oauth-clients',
    name: 'OAuth clients',
    icon: AppWindow,
    group: 'integrations',
    standsAlone: true,
    Page: lazy(() => import('./oauth-clients')),
  },
];
