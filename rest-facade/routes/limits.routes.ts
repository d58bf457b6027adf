import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { GUILD, id, queryFlag } from '../wire/fields';

const amount = z.number();
const current = amount.optional().describe('Left out with `lightweight`.');

const limits = z
  .object({
    max_projects: amount,
    max_topics: amount,
    max_labels: amount,
    max_milestones: amount,
    max_task_assignees: amount,
    max_labels_per_object: amount,
    max_event_invitees: amount,
    current_projects: current,
    current_topics: current,
    current_labels: current,
    current_milestones: current,
    free_projects: amount,
    free_topics: amount,
    free_labels: amount,
    free_milestones: amount,
    free_task_assignees: amount,
    free_labels_per_object: amount,
    free_event_invitees: amount,
    projects_per_seat: amount,
    topics_per_seat: amount,
    labels_per_seat: amount,
    milestones_per_seat: amount,
    task_assignees_per_seat: amount,
    event_invites_per_seat: amount,
    storage_bytes_per_seat: amount,
    storage_bytes_used: amount,
    storage_bytes_limit: amount,
    premium_seats: amount,
    premium_users: z.array(id),
  })
  .meta({ id: 'GuildLimits' });

export const limitRoutes = new RouteTable('Limits', [
  route({
    method: 'GET',
    path: `${GUILD}/limits`,
    summary: "Get a guild's limits and usage",
    query: z.object({ lightweight: queryFlag.optional().describe('Skips the four `current_` counts.') }),
    response: limits,
    document: graphql(`
      query GetLimits($guildId: ID!, $lightweight: Boolean!) {
        guild(id: $guildId) {
          limits {
            projects {
              max_projects: maximum
              free_projects: free
              projects_per_seat: perSeat
              current_projects: current @skip(if: $lightweight)
            }
            topics {
              max_topics: maximum
              free_topics: free
              topics_per_seat: perSeat
              current_topics: current @skip(if: $lightweight)
            }
            labels {
              max_labels: maximum
              free_labels: free
              labels_per_seat: perSeat
              current_labels: current @skip(if: $lightweight)
            }
            milestones {
              max_milestones: maximum
              free_milestones: free
              milestones_per_seat: perSeat
              current_milestones: current @skip(if: $lightweight)
            }
            taskAssignees {
              max_task_assignees: maximum
              free_task_assignees: free
              task_assignees_per_seat: perSeat
            }
            labelsPerObject {
              max_labels_per_object: maximum
              free_labels_per_object: free
            }
            eventInvitees {
              max_event_invitees: maximum
              free_event_invitees: free
              event_invites_per_seat: perSeat
            }
            storageBytes {
              storage_bytes_limit: maximum
              storage_bytes_per_seat: perSeat
              storage_bytes_used: current
            }
            premiumSeats
            premiumUserIds
          }
        }
      }
    `),
    variables: ({ path, query }) => ({ ...path, lightweight: query.lightweight ?? false }),
    answer: ({ guild }) =>
      guild && {
        ...guild.limits.projects,
        ...guild.limits.topics,
        ...guild.limits.labels,
        ...guild.limits.milestones,
        ...guild.limits.taskAssignees,
        ...guild.limits.labelsPerObject,
        ...guild.limits.eventInvitees,
        ...guild.limits.storageBytes,
        premium_seats: guild.limits.premiumSeats,
        premium_users: guild.limits.premiumUserIds,
      },
  }),
]);
