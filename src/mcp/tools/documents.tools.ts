import { z } from 'zod';
import { graphql, type ResultOf } from '../../../rest-facade/graphql';
import { invalid } from '../../platform/errors';
import { extentOf, stillThere } from '../answers';
import { findRecord } from '../find-record';
import type { Session } from '../session';
import { defineTool, paging, reference, workspace } from '../tool';
import { openWorkspace, type Workspace } from '../workspace';

const Summary = graphql(`
  fragment McpDocument on Document {
    id
    title
    version
    updatedAt
    isPublic
    project {
      name
    }
    topic {
      name
    }
  }
`);

const summarise = (workspace: Workspace, { id, title, version, ...document }: ResultOf<typeof Summary>) => ({
  ...{ id, title, version },
  project: document.project?.name,
  topic: document.topic?.name,
  is_public: document.isPublic || null,
  updated_at: workspace.local(document.updatedAt),
  url: workspace.documentUrl(id),
});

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
  [Summary],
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
      documents: documents.nodes.map((document) => summarise(workspace, document)),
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
  [Summary],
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
    return { created: summarise(workspace, documentCreate) };
  },
});

const Current = graphql(`
  query McpDocumentText($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        content
        version
      }
    }
  }
`);

const Update = graphql(
  `
    mutation McpUpdateDocument($guildId: ID!, $id: ID!, $input: DocumentUpdateInput!) {
      documentUpdate(guildId: $guildId, id: $id, input: $input) {
        ...McpDocument
      }
    }
  `,
  [Summary],
);

const Edit = z.strictObject({
  find: z.string().min(1).describe('Text that occurs exactly once.'),
  replace: z.string(),
});

function edited(text: string, { find, replace }: z.output<typeof Edit>, index: number): string {
  const at = text.indexOf(find);
  if (at < 0)
    throw invalid(`edits.${index}.find`, 'is not in the document. Fetch it, and copy the text exactly');
  if (text.includes(find, at + 1))
    throw invalid(`edits.${index}.find`, 'occurs more than once. Include more of the text around it');
  return text.slice(0, at) + replace + text.slice(at + find.length);
}

const editInput = {
  document: reference.describe('Its whole title, its id, or the address of its page.'),
  edits: z.array(Edit).max(50).optional().describe('Applied in order, all or none.'),
  append: z.string().optional().describe('Markdown to add at the end, as a new paragraph.'),
  content: z.string().optional().describe('Replaces all of its text. It needs `version`.'),
  title: z.string().optional().describe('A new title.'),
  version: z
    .int()
    .optional()
    .describe('From `fetch`. Refuses the change if someone has changed the document since.'),
  workspace,
};

async function edit(
  { edits = [], append, content, title, version, ...input }: z.output<z.ZodObject<typeof editInput>>,
  session: Session,
) {
  if (content !== undefined && version === undefined)
    throw invalid(
      'version',
      "is needed with `content`, so that nobody's change is lost. `fetch` gives it; `edits` and `append` need none",
    );
  const { id, workspace } = await findRecord(session, input.workspace, input.document, {
    field: 'document',
    kinds: ['document'],
  });
  const { guild } = await session.execute(Current, { guildId: workspace.id, id });
  const current = stillThere(guild?.document, 'document');
  const text = edits.reduce(edited, content ?? current.content);
  const { documentUpdate } = await session.execute(Update, {
    guildId: workspace.id,
    id,
    input: {
      title,
      content: append ? [text.trimEnd(), append].filter(Boolean).join('\n\n') : text,
      expectedVersion: version ?? current.version,
    },
  });
  return { updated: summarise(workspace, documentUpdate) };
}

export const editDocument = defineTool({
  name: 'edit_document',
  title: 'Change a document',
  description: 'Changes passages of a document, adds to its end, renames it, or replaces its text.',
  effect: 'overwrites',
  input: editInput,
  names: { expectedVersion: 'version' },
  run: edit,
});
