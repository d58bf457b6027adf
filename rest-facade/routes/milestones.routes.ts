import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { dateOrTime, id, nextCursor, nextCursorOf, pageQuery, pageVariables, PROJECT } from '../wire/fields';
import { toInput } from '../wire/names';

const MILESTONES = `${PROJECT}/milestones`;
const MILESTONE = `${MILESTONES}/{milestoneId}`;

const body = z.object({ name: z.string(), due_date: dateOrTime });
const example = { body: { name: 'Public beta', due_date: '2027-06-30' } };

const milestone = body
  .extend({ id, project_id: id, task_count: z.int(), done_count: z.int() })
  .meta({ id: 'Milestone' });

const Fields = graphql(`
  fragment MilestoneFields on Milestone {
    id
    project_id: projectId
    name
    due_date: dueDate
    task_count: taskCount
    done_count: doneCount
  }
`);

export const milestoneRoutes = new RouteTable('Milestones', [
  route({
    method: 'GET',
    path: MILESTONES,
    summary: 'List milestones',
    permission: 'VIEW_TASKS',
    cached: true,
    query: pageQuery,
    response: z.object({ milestones: z.array(milestone), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListMilestones($guildId: ID!, $projectId: ID!, $first: Int, $after: String) {
          guild(id: $guildId) {
            project(id: $projectId) {
              milestones(first: $first, after: $after) {
                nodes {
                  ...MilestoneFields
                }
                pageInfo {
                  hasNextPage
                  endCursor
                }
              }
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query) }),
    answer: ({ guild }) => {
      const page = guild?.project?.milestones;
      return page && { milestones: page.nodes, next_cursor: nextCursorOf(page) };
    },
  }),
  route({
    method: 'POST',
    path: MILESTONES,
    summary: 'Create a milestone',
    status: 201,
    permission: 'MANAGE_MILESTONES',
    body,
    example,
    response: milestone,
    document: graphql(
      `
        mutation CreateMilestone($guildId: ID!, $projectId: ID!, $input: MilestoneCreateInput!) {
          milestoneCreate(guildId: $guildId, projectId: $projectId, input: $input) {
            ...MilestoneFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.milestoneCreate,
  }),
  route({
    method: 'GET',
    path: MILESTONE,
    summary: 'Get a milestone',
    permission: 'VIEW_TASKS',
    cached: true,
    response: milestone,
    document: graphql(
      `
        query GetMilestone($guildId: ID!, $projectId: ID!, $milestoneId: ID!) {
          guild(id: $guildId) {
            project(id: $projectId) {
              milestone(id: $milestoneId) {
                ...MilestoneFields
              }
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.project?.milestone,
  }),
  route({
    method: 'PUT',
    path: MILESTONE,
    summary: 'Update a milestone',
    permission: 'MANAGE_MILESTONES',
    body,
    example,
    response: milestone,
    document: graphql(
      `
        mutation UpdateMilestone(
          $guildId: ID!
          $projectId: ID!
          $milestoneId: ID!
          $input: MilestoneUpdateInput!
        ) {
          milestoneUpdate(guildId: $guildId, projectId: $projectId, id: $milestoneId, input: $input) {
            ...MilestoneFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.milestoneUpdate,
  }),
  route({
    method: 'DELETE',
    path: MILESTONE,
    summary: 'Delete a milestone',
    permission: 'MANAGE_MILESTONES',
    document: graphql(`
      mutation DeleteMilestone($guildId: ID!, $projectId: ID!, $milestoneId: ID!) {
        milestoneDelete(guildId: $guildId, projectId: $projectId, id: $milestoneId)
      }
    `),
  }),
]);
