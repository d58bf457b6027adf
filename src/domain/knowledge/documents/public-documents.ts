import { LRUCache } from 'lru-cache';
import type { Row } from '../../../../entities/columns';
import type { Document } from '../../../../entities/document';
import { nameMentions } from '../../../markdown/render';
import { isUuid } from '../../../platform/ids';
import { ENTRY_BYTES, MB, weightOf } from '../../../platform/weight';
import type { Context } from '../../kernel/context';
import { findMentionedMembers, findPublicContent, findPublicDocument } from './documents.sql';
import { renderMarkdown } from './render-markdown';

/** Anyone can ask for these, so each version is rendered once. */
const rendered = new LRUCache<string, string, () => Promise<string>>({
  maxSize: 20 * MB,
  sizeCalculation: (html, key) => weightOf([html, key]) + ENTRY_BYTES,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: render }) => render(),
});

export const publicUrlOf = (ctx: Context, { id, isPublic }: Row<Document>) =>
  isPublic ? `${ctx.services.urls.base}/doc/${id}` : null;

/** A published document, unless it or its project is in the bin. */
export async function lookUpPublicDocument({ services: { db } }: Context, id: string) {
  const [document] = isUuid(id) ? await findPublicDocument(db, id) : [];
  if (!document) return null;
  const render = async () =>
    renderMarkdown((await findPublicContent(db, document.guildId, document.id))[0]?.content ?? '');
  const key = `${document.epoch} ${document.id} ${document.version}`;
  const html = await nameMentions(await rendered.forceFetch(key, { context: render }), (ids) =>
    findMentionedMembers(db, document.guildId, ids),
  );
  return { ...document, html };
}
