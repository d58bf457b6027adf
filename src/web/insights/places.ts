import { ChartSpline, History } from 'lucide-react';
import { lazy } from 'react';
import type { Place } from '../shell/places';

export const INSIGHT_PLACES: Place[] = [
  {
    path: 'insights',
    name: 'Insights',
    icon: ChartSpline,
    group: 'shared',
    Page: lazy(() => import('./insights-page')),
  },
  {
    path: 'activity',
    name: 'Activity',
    icon: History,
    group: 'shared',
    Page: lazy(() => import('./activity-page')),
  },
];
