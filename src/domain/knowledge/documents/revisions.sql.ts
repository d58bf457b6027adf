import type { Row } from '../../../../entities/columns';
import { DocumentRevision } from '../../../../entities/document-revision';
import { statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';

// Whoever sees a document sees its revisions, so the caller reads the document first.

const FIELDS = [
  'guildId',
  'id',
  'documentId',
  'version',
  'title',
  'size',
  'authorId',
  'createdAt',
  'savedAt',
] as const;

export type Revision = Pick<Row<DocumentRevision>, (typeof FIELDS)[number]>;

/** Newest first, without their text. */
export const findRevisions = statement<[guildId: string, documentIds: string[]], Revision>(`
  select ${columnsOf(DocumentRevision, 'r', FIELDS)} from document_revisions r
  where guild_id = $1 and document_id = any($2) order by document_id, version desc`);

export const findRevisionTexts = statement<
  [guildId: string, ids: string[], projectIds: string[]],
  { id: string; content: string }
>(`
  select r.id, coalesce(r.content, d.content) as content
  from document_revisions r join documents d on d.guild_id = r.guild_id and d.id = r.document_id
  where r.guild_id = $1 and r.id = any($2) and d.project_id = any($3)`);
