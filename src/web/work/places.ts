import { ChartNoAxesGantt, CircleUserRound, Inbox, Layers, ListTodo, Milestone, Ticket } from 'lucide-react';
import { lazy } from 'react';
import type { Place } from '../shell/places';
import { UnreadBadge } from './inbox/unread';
import { ViewEntries } from './views/view-entries';

export const WORK_PLACES: Place[] = [
  {
    path: 'inbox',
    rest: '/:id?',
    name: 'Inbox',
    icon: Inbox,
    group: 'own',
    Badge: UnreadBadge,
    Page: lazy(() => import('./inbox/inbox-page')),
  },
  {
    path: 'my-work',
    name: 'My work',
    icon: CircleUserRound,
    group: 'own',
    Page: lazy(() => import('./my-work-page')),
  },
  {
    path: 'tasks',
    name: 'All tasks',
    icon: ListTodo,
    group: 'shared',
    Page: lazy(() => import('./tasks-page')),
  },
  {
    path: 'views',
    rest: '/:id?',
    name: 'Views',
    icon: Layers,
    group: 'shared',
    Entries: ViewEntries,
    Page: lazy(() => import('./views/views-page')),
  },
  {
    path: 'timeline',
    name: 'Timeline',
    icon: ChartNoAxesGantt,
    group: 'shared',
    Page: lazy(() => import('./timeline/timeline-page')),
  },
  {
    path: 'milestones',
    name: 'Milestones',
    icon: Milestone,
    group: 'shared',
    Page: lazy(() => import('./milestones/milestones-page')),
  },
  {
    path: 'tickets',
    rest: '/:id?',
    name: 'Tickets',
    icon: Ticket,
    group: 'shared',
    isOffered: (guild, projects) =>
      [guild, ...projects].some(({ myPermissions }) => myPermissions.includes('MANAGE_TICKETS')),
    Page: lazy(() => import('./tickets/tickets-page')),
  },
];
