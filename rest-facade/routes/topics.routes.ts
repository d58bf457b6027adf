import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import {
  binOf,
  binQuery,
  GUILD,
  id,
  instant,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
} from '../wire/fields';
import { toInput } from '../wire/names';

const TOPICS = `${GUILD}/topics`;
const TOPIC = `${TOPICS}/{topicId}`;

const body = z.object({ name: z.string(), project_id: id, in_bin: z.boolean().optional() });

const topic = body
  .extend({ id, in_bin: z.boolean(), delete_at: instant.optional().describe('When the bin will purge it.') })
  .meta({ id: 'Topic' });

const Fields = graphql(`
  fragment TopicFields on Topic {
    id
    name
    project_id: projectId
    in_bin: inBin
    delete_at: deleteAt
  }
`);

export const topicRoutes = new RouteTable('Topics', [
  route({
    method: 'GET',
    path: TOPICS,
    summary: 'List topics',
    cached: true,
    query: pageQuery.extend({ ...binQuery, project_id: id.optional() }),
    response: z.object({ topics: z.array(topic), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListTopics($guildId: ID!, $first: Int, $after: String, $bin: BinFilter, $projectId: ID) {
          guild(id: $guildId) {
            topics(first: $first, after: $after, bin: $bin, projectId: $projectId) {
              nodes {
                ...TopicFields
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
    variables: ({ path, query }) => ({
      ...path,
      ...pageVariables(query),
      bin: binOf(query.in_bin),
      projectId: query.project_id,
    }),
    answer: ({ guild }) => guild && { topics: guild.topics.nodes, next_cursor: nextCursorOf(guild.topics) },
  }),
  route({
    method: 'POST',
    path: TOPICS,
    summary: 'Create a topic',
    permission: 'MANAGE_TOPICS',
    body,
    example: { body: { name: 'Handbook', project_id: 'default' } },
    response: topic,
    document: graphql(
      `
        mutation CreateTopic($guildId: ID!, $input: TopicCreateInput!) {
          topicCreate(guildId: $guildId, input: $input) {
            ...TopicFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.topicCreate,
  }),
  route({
    method: 'GET',
    path: TOPIC,
    summary: 'Get a topic',
    permission: 'VIEW_DOCUMENTS',
    cached: true,
    response: topic,
    document: graphql(
      `
        query GetTopic($guildId: ID!, $topicId: ID!) {
          guild(id: $guildId) {
            topic(id: $topicId) {
              ...TopicFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.topic,
  }),
  route({
    method: 'PUT',
    path: TOPIC,
    summary: 'Update a topic',
    permission: 'MANAGE_TOPICS',
    body: body.partial(),
    example: { body: { name: 'Team handbook' } },
    response: topic,
    document: graphql(
      `
        mutation UpdateTopic($guildId: ID!, $topicId: ID!, $input: TopicUpdateInput!) {
          topicUpdate(guildId: $guildId, id: $topicId, input: $input) {
            ...TopicFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.topicUpdate,
  }),
  route({
    method: 'DELETE',
    path: TOPIC,
    summary: 'Delete a topic and its documents',
    permission: 'MANAGE_TOPICS',
    document: graphql(`
      mutation DeleteTopic($guildId: ID!, $topicId: ID!) {
        topicDelete(guildId: $guildId, id: $topicId)
      }
    `),
  }),
]);
