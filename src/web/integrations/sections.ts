import { Plug } from 'lucide-react';
import { lazy } from 'react';
import type { SettingsSection } from '../shell/sections';

export const INTEGRATION_SECTIONS: SettingsSection[] = [
  {
    path: 'connections',
    name: 'Connections',
    icon: Plug,
    group: 'integrations',
    isOffered: (guild, viewer) => viewer.isOperator || guild.myPermissions.includes('MANAGE_SETTINGS'),
    Page: lazy(() => import('./connections')),
  },
];
