import { graphql, query } from '../graphql';
import { flatten } from '../reshape';
import { GUILD, route, RouteTable } from '../route';
import { queryFlag } from '../wire/types';

const GuildLimits = graphql(`
  fragment GuildLimits on Limits {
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
    premium_users: premiumUserIds
  }
`);

flatten(
  GuildLimits,
  'projects',
  'topics',
  'labels',
  'milestones',
  'taskAssignees',
  'labelsPerObject',
  'eventInvitees',
  'storageBytes',
);

export const limitRoutes = new RouteTable('Limits', [
  route.get(`${GUILD}/limits`, "Get a guild's limits and usage", {
    document: query('guild.limits', GuildLimits),
    reads: { lightweight: queryFlag.optional().describe('Skips the four `current_` counts.') },
    variables: { lightweight: ({ fields }) => fields.lightweight ?? false },
  }),
]);
