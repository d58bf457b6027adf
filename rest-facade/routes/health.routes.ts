import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const HEALTH = `${GUILD}/workspace-health`;

const HealthItem = graphql(`
  fragment HealthItem on HealthItem {
    id
    code
    category
    severity
    title
    affectedCount
    recommendedFix
    state
    firstSeenAt
    snoozedUntil
  }
`);

const HealthFields = graphql(
  `
    fragment HealthFields on WorkspaceHealth {
      categories {
        category
        items {
          ...HealthItem
        }
      }
      counts {
        warning
        critical
      }
      ignored {
        ...HealthItem
      }
    }
  `,
  [HealthItem],
);

const EventFields = graphql(`
  fragment EventFields on HealthEvent {
    itemId
    code
    type
    date: at
    actorId
  }
`);

const onItem = {
  permission: 'MANAGE_SETTINGS',
  example: { body: { item_id: '{healthItemId}' } },
  names: { id: 'item_id' },
};

export const healthRoutes = new RouteTable('Workspace health', [
  route.get(HEALTH, 'Get workspace health', {
    permission: 'VIEW_WORKSPACE_HEALTH',
    document: query('guild.health', HealthFields),
  }),
  route.get(`${HEALTH}/history`, 'List workspace health events', {
    permission: 'VIEW_WORKSPACE_HEALTH',
    document: query('guild.healthHistory', EventFields),
    wrap: 'events',
  }),
  route.post(`${HEALTH}/acknowledge`, 'Acknowledge a health item', {
    ...onItem,
    document: mutation('healthItemAcknowledge'),
  }),
  route.post(`${HEALTH}/snooze`, 'Snooze a health item', {
    ...onItem,
    document: mutation('healthItemSnooze'),
    body: ['until', 'hours'],
  }),
  route.post(`${HEALTH}/reactivate`, 'Reactivate a health item', {
    ...onItem,
    document: mutation('healthItemReactivate'),
  }),
]);
