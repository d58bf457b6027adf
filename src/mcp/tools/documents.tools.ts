import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { extentOf, stillThere } from '../answers';
import { DocumentSummary, summariseDocument } from '../document-summary';
import { defineTool, paging, reference, workspace } from '../tool';
import { openWorkspace } from '../workspace';

const List = graphql(
  `
    query McpListDocuments($guildId: ID!, $projectId: ID, $topicId: ID, $first: Int, $after: String) {
      guild(id: $guildId) {
        documents(projectId: $projectId, topicId: $topicId, first: $first, after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            ...McpDocument
          }
        }
      }
    }
  `,
  [DocumentSummary],
);

export const listDocuments = defineTool({
  name: 'list_documents',
  title: 'List documents',
  description: 'Lists the titles of documents. `fetch` reads one, and `search` finds one by its words.',
  effect: 'reads',
  input: { project: reference.optional(), topic: reference.optional(), workspace, ...paging },
  async run({ project, topic, limit: first, cursor: after, ...input }, session) {
    const workspace = await openWorkspace(session, input.workspace);
    const projectId = project && (await workspace.project(project)).id;
    const topicId = topic && (await workspace.inProject('topic', topic, projectId)).id;
    const { guild } = await session.execute(List, {
      guildId: workspace.id,
      projectId,
      topicId,
      first,
      after,
    });
    const { documents } = stillThere(guild);
    return {
      documents: documents.nodes.map((document) => summariseDocument(workspace, document)),
      ...extentOf(documents),
    };
  },
});

const Create = graphql(
  `
    mutation McpCreateDocument($guildId: ID!, $input: DocumentCreateInput!) {
      documentCreate(guildId: $guildId, input: $input) {
        ...McpDocument
      }
    }
  `,
  [DocumentSummary],
);

export const createDocument = defineTool({
  name: 'create_document',
  title: 'Write a new document',
  description: "Makes a document, which those who may see the project's documents can read.",
  effect: 'adds',
  input: {
    title: z.string(),
    content: z.string().describe('Markdown.'),
    project: reference.optional(),
    topic: reference.optional(),
    workspace,
  },
  names: { projectId: 'project', topicId: 'topic' },
  async run({ title, content, project, topic, ...input }, session) {
    const workspace = await openWorkspace(session, input.workspace);
    const { id: projectId } = await workspace.projectForNew(project, 'MANAGE_DOCUMENTS');
    const topicId = topic && (await workspace.inProject('topic', topic, projectId)).id;
    const { documentCreate } = await session.execute(Create, {
      guildId: workspace.id,
      input: { title, content, projectId, topicId },
    });
    return { created: summariseDocument(workspace, documentCreate) };
  },
});
