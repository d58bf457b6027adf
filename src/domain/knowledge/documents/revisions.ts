import type { Document } from '../../../../entities/document';
import { DocumentRevision } from '../../../../entities/document-revision';
import { later, MINUTE } from '../../../platform/clock';
import { newId } from '../../../platform/ids';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';
import { findRevisions, findRevisionTexts, type Revision } from './revisions.sql';

export type { Revision };

export const MAX_REVISIONS = 100;
/** Counted from a revision's first save, so that an afternoon of typing does not become a single one. */
const ONE_SITTING_MS = 10 * MINUTE;
/** With less of its length left, someone else may have deleted an author's text, so their revision of it stays. */
const MIN_SHARE_LEFT = 0.9;

export const revisionsOf = (reader: Reader, documentIds: string[]) =>
  findRevisions(reader.sql, reader.guildId, documentIds);

export const revisionTexts = (reader: Reader, ids: string[]) =>
  findRevisionTexts(reader.sql, reader.guildId, ids, reader.access.projectsWith('VIEW_DOCUMENTS'));

/** Whether the author's saves still go into this revision. */
const isOpen = ({ actorId, now }: GuildTransaction, { authorId, createdAt }: Revision) =>
  authorId === actorId && later(createdAt, ONE_SITTING_MS) > now;

/** Ends everyone's sitting, so that no later save replaces a revision that is there. */
function closeSittings({ em, now }: GuildTransaction, { guildId, id: documentId }: Document) {
  const createdAt = later(now, -ONE_SITTING_MS);
  return em.nativeUpdate(
    DocumentRevision,
    { guildId, documentId, createdAt: { $gt: createdAt } },
    { createdAt },
  );
}

/**
 * Notes a save of the title or the text. An author has one revision for each sitting, also while others save in between.
 * `former` is the text before the save; with `apart`, that is kept whoever wrote it.
 */
export async function noteRevision(
  tx: GuildTransaction,
  document: Document,
  former?: { content: string; apart: boolean },
): Promise<void> {
  const { em, actorId: authorId, now } = tx;
  const { guildId, id: documentId, version, title, content } = document;
  const saved = { version, title, size: Buffer.byteLength(content), savedAt: now };
  if (former?.apart) await closeSittings(tx, document);
  const revisions = former ? await revisionsOf(tx, [documentId]) : [];
  const [newest] = revisions;
  const own = revisions.find((revision) => isOpen(tx, revision));
  if (newest && former) {
    const fields = own === newest ? saved : { content: former.content };
    await em.nativeUpdate(DocumentRevision, { guildId, id: newest.id }, fields);
    if (own === newest) return;
  }

  const replaced = own && saved.size >= own.size * MIN_SHARE_LEFT ? own : undefined;
  const createdAt = replaced?.createdAt ?? now;
  await em.insert(DocumentRevision, {
    ...saved,
    guildId,
    id: newId(),
    documentId,
    content: null,
    authorId,
    createdAt,
  });
  const dropped = replaced ? [replaced] : revisions.slice(MAX_REVISIONS - 1);
  if (dropped.length > 0)
    await em.nativeDelete(DocumentRevision, { guildId, id: dropped.map(({ id }) => id) });
}
