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

export const revisionsOf = (reader: Reader, documentIds: string[]) =>
  findRevisions(reader.sql, reader.guildId, documentIds);

export const revisionTexts = (reader: Reader, ids: string[]) =>
  findRevisionTexts(reader.sql, reader.guildId, ids, reader.access.projectsWith('VIEW_DOCUMENTS'));

/** Notes a save of the title or the text. `former` is the text before it; with `apart`, that is kept whoever wrote it. */
export async function noteRevision(
  tx: GuildTransaction,
  { guildId, id: documentId, version, title, content }: Document,
  former?: { content: string; apart: boolean },
): Promise<void> {
  const { em, actorId: authorId, now } = tx;
  const saved = { version, title, size: Buffer.byteLength(content), savedAt: now };
  const revisions = former ? await revisionsOf(tx, [documentId]) : [];
  const [newest] = revisions;
  if (newest && former) {
    const isSameSitting =
      !former.apart && newest.authorId === authorId && later(newest.createdAt, ONE_SITTING_MS) > now;
    await em.nativeUpdate(
      DocumentRevision,
      { guildId, id: newest.id },
      isSameSitting ? saved : { content: former.content },
    );
    if (isSameSitting) return;
  }
  await em.insert(DocumentRevision, {
    ...saved,
    guildId,
    id: newId(),
    documentId,
    content: null,
    authorId,
    createdAt: now,
  });
  const surplus = revisions.slice(MAX_REVISIONS - 1).map(({ id }) => id);
  if (surplus.length > 0) await em.nativeDelete(DocumentRevision, { guildId, id: surplus });
}
