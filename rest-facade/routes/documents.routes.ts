import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';
import { Attachment } from '../wire/file';

const DOCUMENTS = `${GUILD}/documents`;
const DOCUMENT = `${DOCUMENTS}/{documentId}`;
const REVISION = `${DOCUMENT}/revisions/{revisionId}`;

const Document = graphql(`
  fragment Document on Document {
    id
    projectId
    topicId
    title
    content
    labelIds
    inBin
    isPublic
    publicUrl
    version
    creatorId
    creatorName
    createdAt
    last_modified: updatedAt
    delete_date: deleteAt
  }
`);

const Revision = graphql(`
  fragment Revision on DocumentRevision {
    id
    version
    title
    size
    authorId
    authorName
    savedAt
  }
`);

const RevisionWithContent = graphql(
  `
    fragment RevisionWithContent on DocumentRevision {
      ...Revision
      content
    }
  `,
  [Revision],
);

export const documentRoutes = new RouteTable('Documents', [
  route.get(DOCUMENTS, 'List documents', {
    cached: true,
    document: query('guild.documents', Document),
    query: ['projectId', 'topicId', 'labelId'],
  }),
  route.post(DOCUMENTS, 'Create a document', {
    permission: 'MANAGE_DOCUMENTS',
    example: {
      body: { project_id: 'default', title: 'Releasing', content: '# Releasing\n\nTag, then publish.' },
    },
    versioned: true,
    document: mutation('documentCreate', Document),
  }),
  route.get(DOCUMENT, 'Get a document', {
    permission: 'VIEW_DOCUMENTS',
    cached: true,
    versioned: true,
    document: query('guild.document', Document),
  }),
  route.put(DOCUMENT, 'Update a document', {
    permission: 'MANAGE_DOCUMENTS',
    example: { body: { is_public: true } },
    versioned: true,
    document: mutation('documentUpdate', Document),
    body: ['expectedVersion'],
    reads: { expected_version: z.int32().nullish() },
  }),
  route.delete(DOCUMENT, 'Delete a document', {
    permission: 'MANAGE_DOCUMENTS',
    versioned: true,
    document: mutation('documentDelete'),
    query: ['expectedVersion'],
  }),
  route.get(`${DOCUMENT}/revisions`, "List a document's revisions", {
    permission: 'VIEW_DOCUMENTS',
    document: query('guild.document.revisions', Revision),
  }),
  route.get(REVISION, 'Get a revision', {
    permission: 'VIEW_DOCUMENTS',
    document: query('guild.document.revision', RevisionWithContent),
  }),
  route.post(`${REVISION}/restore`, 'Restore a revision', {
    permission: 'MANAGE_DOCUMENTS',
    example: { body: {} },
    versioned: true,
    document: mutation('documentRevisionRestore', Document),
    body: ['expectedVersion'],
  }),
  route.get(`${DOCUMENT}/images`, "List a document's images", {
    permission: 'VIEW_DOCUMENTS',
    document: query('guild.document.images', Attachment),
  }),
]);
