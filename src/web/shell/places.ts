import { ArrowDownUp, CalendarDays, type LucideIcon, Rocket } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Guild, Project } from '../../client';
import { INSIGHT_PLACES } from '../insights/places';
import { KNOWLEDGE_PLACES } from '../knowledge/places';
import { WORK_PLACES } from '../work/places';
import type { Session } from './session';

/** A page of a workspace, at `/g/{guild}/{path}`. It reads the rest of its address with `useParams`. */
export interface Place {
  path: string;
  /** What may follow the path, as the router writes it, such as `/:id?`. */
  rest?: string;
  name: string;
  icon: LucideIcon;
  /** Where the sidebar lists it. With none, only the palette and other pages lead to it. */
  group?: 'own' | 'shared';
  /** Whether the sidebar and the palette offer it. At its address, the page itself says what the member lacks. */
  isOffered?: (guild: Guild, projects: Project[]) => boolean;
  /** Drawn at the end of its entry in the sidebar. */
  Badge?: ComponentType;
  /** Drawn under its entry in the sidebar. */
  Entries?: ComponentType<{ current?: string }>;
  Page: ComponentType<Session>;
}

export const PLACES: Place[] = [
  ...WORK_PLACES,
  ...KNOWLEDGE_PLACES,
  {
    path: 'calendar',
    name: 'Calendar',
    icon: CalendarDays,
    group: 'shared',
    Page: lazy(() => import('../calendar/calendar-page')),
  },
  ...INSIGHT_PLACES,
  {
    path: 'import',
    rest: '/:importId?',
    name: 'Import and export',
    icon: ArrowDownUp,
    Page: lazy(() => import('../transfer/import-page')),
  },
  {
    path: 'start',
    name: 'Get started',
    icon: Rocket,
    isOffered: ({ ownerId, me }) => ownerId === me.id,
    Page: lazy(() => import('../admin/first-run/checklist-page')),
  },
];

export const placesIn = (guild: Guild, projects: Project[]) =>
  PLACES.filter(({ isOffered }) => isOffered?.(guild, projects) ?? true);
