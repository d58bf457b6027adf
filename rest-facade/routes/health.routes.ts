import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import {
  clearable,
  GUILD,
  id,
  instant,
  named,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
  time,
} from '../wire/fields';

const HEALTH = `${GUILD}/workspace-health`;

const category = named(['SECURITY', 'STORAGE', 'QUOTAS', 'INTEGRATIONS', 'PAGES']);
const severity = named(['WARNING', 'CRITICAL']);
const state = named(['ACTIVE', 'IGNORED', 'SNOOZED', 'RESOLVED']);
const eventType = named(['OPENED', 'ACKNOWLEDGED', 'SNOOZED', 'REACTIVATED', 'RESOLVED']);

const item = z
  .object({
    id,
    code: z.string(),
    category: category.out,
    severity: severity.out,
    title: z.string(),
    affected_count: z.int(),
    recommended_fix: z.string(),
    state: state.out,
    first_seen_at: instant,
    snoozed_until: instant.optional(),
  })
  .meta({ id: 'HealthItem' });

const event = z.object({
  item_id: id,
  code: z.string(),
  type: eventType.out,
  date: instant,
  actor_id: id.optional(),
});

const Fields = graphql(`
  fragment HealthItemFields on HealthItem {
    id
    code
    category
    severity
    title
    affected_count: affectedCount
    recommended_fix: recommendedFix
    state
    first_seen_at: firstSeenAt
    snoozed_until: snoozedUntil
  }
`);

const toItem = (node: ResultOf<typeof Fields>) => ({
  ...node,
  category: category.of(node.category),
  severity: severity.of(node.severity),
  state: state.of(node.state),
});

const action = {
  method: 'POST',
  permission: 'MANAGE_SETTINGS',
  body: z.object({ item_id: id }),
  example: { body: { item_id: '{healthItemId}' } },
  names: { id: 'item_id' },
} as const;

export const healthRoutes = new RouteTable('Workspace health', [
  route({
    method: 'GET',
    path: HEALTH,
    summary: 'Get workspace health',
    permission: 'VIEW_WORKSPACE_HEALTH',
    response: z.object({
      categories: z.array(z.object({ category: category.out, items: z.array(item) })),
      counts: z.object({ warning: z.int(), critical: z.int() }),
      ignored: z.array(item).describe('Acknowledged and snoozed items, which are not counted.'),
    }),
    document: graphql(
      `
        query WorkspaceHealth($guildId: ID!) {
          guild(id: $guildId) {
            health {
              categories {
                category
                items {
                  ...HealthItemFields
                }
              }
              counts {
                warning
                critical
              }
              ignored {
                ...HealthItemFields
              }
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) =>
      guild && {
        categories: guild.health.categories.map((group) => ({
          category: category.of(group.category),
          items: group.items.map(toItem),
        })),
        counts: guild.health.counts,
        ignored: guild.health.ignored.map(toItem),
      },
  }),
  route({
    method: 'GET',
    path: `${HEALTH}/history`,
    summary: 'List workspace health events',
    permission: 'VIEW_WORKSPACE_HEALTH',
    query: pageQuery,
    response: z.object({ events: z.array(event).describe('Newest first.'), next_cursor: nextCursor }),
    document: graphql(`
      query HealthHistory($guildId: ID!, $first: Int, $after: String) {
        guild(id: $guildId) {
          healthHistory(first: $first, after: $after) {
            nodes {
              item_id: itemId
              code
              type
              date: at
              actor_id: actorId
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    `),
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query) }),
    answer: ({ guild }) =>
      guild && {
        events: guild.healthHistory.nodes.map((node) => ({ ...node, type: eventType.of(node.type) })),
        next_cursor: nextCursorOf(guild.healthHistory),
      },
  }),
  route({
    ...action,
    path: `${HEALTH}/acknowledge`,
    summary: 'Acknowledge a health item',
    document: graphql(`
      mutation AcknowledgeHealthItem($guildId: ID!, $id: ID!) {
        healthItemAcknowledge(guildId: $guildId, id: $id) {
          id
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, id: body.item_id }),
  }),
  route({
    ...action,
    path: `${HEALTH}/snooze`,
    summary: 'Snooze a health item',
    body: action.body.extend({
      until: clearable(time),
      hours: clearable(z.number()).describe('Instead of `until`; 24 if neither is given.'),
    }),
    document: graphql(`
      mutation SnoozeHealthItem($guildId: ID!, $id: ID!, $input: HealthSnoozeInput) {
        healthItemSnooze(guildId: $guildId, id: $id, input: $input) {
          id
        }
      }
    `),
    variables: ({ path, body: { item_id, ...input } }) => ({ ...path, id: item_id, input }),
  }),
  route({
    ...action,
    path: `${HEALTH}/reactivate`,
    summary: 'Reactivate a health item',
    document: graphql(`
      mutation ReactivateHealthItem($guildId: ID!, $id: ID!) {
        healthItemReactivate(guildId: $guildId, id: $id) {
          id
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, id: body.item_id }),
  }),
]);
