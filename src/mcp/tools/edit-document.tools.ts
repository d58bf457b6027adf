import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { invalid } from '../../platform/errors';
import { stillThere } from '../answers';
import { DocumentSummary, summariseDocument } from '../document-summary';
import { findRecord } from '../find-record';
import type { Session } from '../session';
import { defineTool, reference, workspace } from '../tool';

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
  [DocumentSummary],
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
  return { updated: summariseDocument(workspace, documentUpdate) };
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
