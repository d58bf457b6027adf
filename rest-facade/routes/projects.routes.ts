import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import {
  binOf,
  binQuery,
  clearable,
  GUILD,
  id,
  instant,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
  PROJECT,
  taskStatus,
} from '../wire/fields';
import { toInput } from '../wire/names';

const names = { managerId: 'manager' } as const;

const columnBody = z.union(
  [
    z.string().transform((name) => ({ name })),
    z.object({ id: id.nullish(), name: z.string(), status: taskStatus.in.nullish() }),
  ],
  { error: 'must be a name or {name, status}' },
);

const projectBody = z.object({
  name: z.string(),
  is_personal: z.boolean(),
  manager: clearable(id),
  logging_webhook_url: clearable(z.string()),
  columns: clearable(listOf(columnBody, 50)),
});

const project = z
  .object({
    id,
    name: z.string(),
    is_default: z.boolean(),
    is_personal: z.boolean(),
    creator_id: id,
    manager: id.optional(),
    logging_webhook_url: z.string().optional().describe('Shown to those who may manage the project.'),
    columns: z.array(z.object({ id, name: z.string(), status: taskStatus.out })),
    in_bin: z.boolean(),
    deleted_at: instant.optional().describe('When the bin will purge it.'),
  })
  .meta({ id: 'Project' });

const Fields = graphql(`
  fragment ProjectFields on Project {
    id
    name
    is_default: isDefault
    is_personal: isPersonal
    creator_id: creatorId
    manager: managerId
    logging_webhook_url: loggingWebhookUrl
    columns {
      id
      name
      status
    }
    in_bin: inBin
    deleted_at: deleteAt
  }
`);

const toProject = (node: ResultOf<typeof Fields>) => ({
  ...node,
  columns: node.columns.map((column) => ({ ...column, status: taskStatus.of(column.status) })),
});

export const projectRoutes = new RouteTable('Projects', [
  route({
    method: 'GET',
    path: `${GUILD}/projects`,
    summary: 'List projects',
    cached: true,
    query: pageQuery.extend(binQuery),
    response: z.object({ projects: z.array(project), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListProjects($guildId: ID!, $first: Int, $after: String, $bin: BinFilter) {
          guild(id: $guildId) {
            projects(first: $first, after: $after, bin: $bin) {
              nodes {
                ...ProjectFields
              }
              pageInfo {
                hasNextPage
                endCursor
              }
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query), bin: binOf(query.in_bin) }),
    answer: ({ guild }) =>
      guild && { projects: guild.projects.nodes.map(toProject), next_cursor: nextCursorOf(guild.projects) },
  }),
  route({
    method: 'POST',
    path: `${GUILD}/projects`,
    summary: 'Create a project',
    permission: 'MANAGE_PROJECTS',
    body: projectBody,
    example: { body: { name: 'Website', is_personal: false, columns: ['Ideas', 'Doing', 'Review', 'Live'] } },
    names,
    response: project,
    document: graphql(
      `
        mutation CreateProject($guildId: ID!, $input: ProjectCreateInput!) {
          projectCreate(guildId: $guildId, input: $input) {
            ...ProjectFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body, names) }),
    answer: (data) => toProject(data.projectCreate),
  }),
  route({
    method: 'GET',
    path: PROJECT,
    summary: 'Get a project',
    permission: 'VIEW_TASKS',
    cached: true,
    response: project,
    document: graphql(
      `
        query GetProject($guildId: ID!, $projectId: ID!) {
          guild(id: $guildId) {
            project(id: $projectId) {
              ...ProjectFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.project && toProject(guild.project),
  }),
  route({
    method: 'PUT',
    path: PROJECT,
    summary: 'Update a project',
    permission: 'MANAGE_PROJECTS',
    body: projectBody.partial({ name: true, is_personal: true }).extend({ in_bin: z.boolean().optional() }),
    example: { body: { name: 'New website' } },
    names,
    response: project,
    document: graphql(
      `
        mutation UpdateProject($guildId: ID!, $projectId: ID!, $input: ProjectUpdateInput!) {
          projectUpdate(guildId: $guildId, id: $projectId, input: $input) {
            ...ProjectFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body, names) }),
    answer: (data) => toProject(data.projectUpdate),
  }),
  route({
    method: 'DELETE',
    path: PROJECT,
    summary: 'Delete a project',
    permission: 'MANAGE_PROJECTS',
    document: graphql(`
      mutation DeleteProject($guildId: ID!, $projectId: ID!) {
        projectDelete(guildId: $guildId, id: $projectId)
      }
    `),
  }),
]);
