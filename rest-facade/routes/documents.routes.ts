import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import {
  binOf,
  binQuery,
  clearable,
  GUILD,
  id,
  ids,
  instant,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
} from '../wire/fields';
import { toInput } from '../wire/names';

const DOCUMENTS = `${GUILD}/documents`;
const DOCUMENT = `${DOCUMENTS}/{documentId}`;

const body = z.object({
  project_id: id,
  title: z.string(),
  content: z.string().describe('Markdown.'),
  topic_id: clearable(id),
  label_ids: clearable(ids()),
  in_bin: z.boolean().optional(),
  is_public: z.boolean().optional(),
});

const document = body
  .extend({
    id,
    topic_id: id.optional(),
    label_ids: z.array(id),
    in_bin: z.boolean(),
    is_public: z.boolean(),
    public_url: z.string().optional().describe('Its page, while it is public.'),
    version: z.int(),
    creator_id: id,
    created_at: instant,
    last_modified: instant,
    delete_date: instant.optional().describe('When the bin will purge it.'),
  })
  .meta({ id: 'Document' });

const Fields = graphql(`
  fragment DocumentFields on Document {
    id
    project_id: projectId
    topic_id: topicId
    title
    content
    label_ids: labelIds
    in_bin: inBin
    is_public: isPublic
    public_url: publicUrl
    version
    creator_id: creatorId
    created_at: createdAt
    last_modified: updatedAt
    delete_date: deleteAt
  }
`);

export const documentRoutes = new RouteTable('Documents', [
  route({
    method: 'GET',
    path: DOCUMENTS,
    summary: 'List documents',
    cached: true,
    query: pageQuery.extend({
      ...binQuery,
      project_id: id.optional(),
      topic_id: id.optional(),
      label_id: id.optional(),
    }),
    response: z.object({ documents: z.array(document), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListDocuments(
          $guildId: ID!
          $first: Int
          $after: String
          $bin: BinFilter
          $projectId: ID
          $topicId: ID
          $labelId: ID
        ) {
          guild(id: $guildId) {
            documents(
              first: $first
              after: $after
              bin: $bin
              projectId: $projectId
              topicId: $topicId
              labelId: $labelId
            ) {
              nodes {
                ...DocumentFields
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
      topicId: query.topic_id,
      labelId: query.label_id,
    }),
    answer: ({ guild }) =>
      guild && { documents: guild.documents.nodes, next_cursor: nextCursorOf(guild.documents) },
  }),
  route({
    method: 'POST',
    path: DOCUMENTS,
    summary: 'Create a document',
    permission: 'MANAGE_DOCUMENTS',
    body,
    example: {
      body: { project_id: 'default', title: 'Releasing', content: '# Releasing\n\nTag, then publish.' },
    },
    response: document,
    document: graphql(
      `
        mutation CreateDocument($guildId: ID!, $input: DocumentCreateInput!) {
          documentCreate(guildId: $guildId, input: $input) {
            ...DocumentFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.documentCreate,
  }),
  route({
    method: 'GET',
    path: DOCUMENT,
    summary: 'Get a document',
    permission: 'VIEW_DOCUMENTS',
    cached: true,
    response: document,
    document: graphql(
      `
        query GetDocument($guildId: ID!, $documentId: ID!) {
          guild(id: $guildId) {
            document(id: $documentId) {
              ...DocumentFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.document,
  }),
  route({
    method: 'PUT',
    path: DOCUMENT,
    summary: 'Update a document',
    permission: 'MANAGE_DOCUMENTS',
    body: body.partial().extend({ expected_version: z.int32().nullish() }),
    example: { body: { is_public: true } },
    response: document,
    document: graphql(
      `
        mutation UpdateDocument($guildId: ID!, $documentId: ID!, $input: DocumentUpdateInput!) {
          documentUpdate(guildId: $guildId, id: $documentId, input: $input) {
            ...DocumentFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.documentUpdate,
  }),
  route({
    method: 'DELETE',
    path: DOCUMENT,
    summary: 'Delete a document',
    permission: 'MANAGE_DOCUMENTS',
    document: graphql(`
      mutation DeleteDocument($guildId: ID!, $documentId: ID!) {
        documentDelete(guildId: $guildId, id: $documentId)
      }
    `),
  }),
]);
