import { StoredFile } from '../../../../entities/stored-file';
import { invalid, notFound } from '../../../platform/errors';
import type { Upload } from '../../../platform/files/upload';
import { isUuid } from '../../../platform/ids';
import { MB } from '../../../platform/weight';
import { MAX_ATTACHMENTS } from '../../files/stored-files/attachments';
import { download, downloadPublic } from '../../files/stored-files/downloads';
import { imageTypeOf } from '../../files/stored-files/image-type';
import { type Destination, receiveFile } from '../../files/stored-files/receive-file';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { findPublicDocument } from './documents.sql';

const source = 'DOCUMENT_IMAGE';
const MAX_IMAGE_BYTES = 20 * MB;

interface DocumentRef extends GuildRef {
  documentId: string;
}

export function imageDestination({ guildId, documentId }: DocumentRef): Destination {
  async function admit(reader: Reader) {
    if ((await reader.countAll(StoredFile, { documentId })) >= MAX_ATTACHMENTS)
      throw invalid('file', `cannot be added: a document holds ${MAX_ATTACHMENTS} images`);
  }
  const inspect = (head: Buffer) => ({ contentType: imageTypeOf(head) });
  return { guildId, source, parentId: documentId, maxBytes: MAX_IMAGE_BYTES, admit, inspect };
}

export const uploadImage = (ctx: Context, ref: DocumentRef, upload: Upload) =>
  receiveFile(ctx, imageDestination(ref), upload);

/** For anyone while its document is public, and otherwise for those who see that. */
export async function downloadImage(ctx: Context, { guildId, documentId, id }: DocumentRef & { id: string }) {
  const [published] = isUuid(documentId) ? await findPublicDocument(ctx.services.db, documentId) : [];
  if (published?.guildId === guildId)
    return downloadPublic(ctx, { guildId, source, parentId: published.id, id });
  if (!ctx.optionalCaller) throw notFound('file');
  ctx.requireScope('read');
  return download(ctx, { guildId, source, parentId: documentId, id });
}
