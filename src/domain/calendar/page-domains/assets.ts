import { type AssetType, PageDomain } from '../../../../entities/page-domain';
import { StoredFile } from '../../../../entities/stored-file';
import type { Upload } from '../../../platform/files/upload';
import { imageTypeOf } from '../../files/stored-files/image-type';
import { receiveFile } from '../../files/stored-files/receive-file';
import { removeFile } from '../../files/stored-files/sources';
import type { Context } from '../../kernel/context';
import { read } from '../../kernel/read';
import type { RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { requirePageDomain } from './page-domains';

const MAX_IMAGE_BYTES = 5 * 1024 * 1024;

export interface AssetRef extends RecordRef {
  assetType: AssetType;
}

/** Adds a version, which becomes the current one. Earlier versions keep their URLs. */
export async function uploadPageAsset(ctx: Context, { guildId, id, assetType }: AssetRef, upload: Upload) {
  const inspect = (head: Buffer) => ({ assetType, contentType: imageTypeOf(head) });
  await receiveFile(
    ctx,
    { guildId, source: 'PAGE_ASSET', parentId: id, maxBytes: MAX_IMAGE_BYTES, inspect },
    upload,
  );
  return requirePageDomain(await read(ctx, guildId), id);
}

/** Deletes every version. */
export const deletePageAsset = (ctx: ContextOrTransaction, { guildId, id, assetType }: AssetRef) =>
  inGuild(ctx, guildId, async (tx) => {
    const page = await tx.get(PageDomain, id, 'MANAGE_PAGES');
    for (const version of await tx.find(StoredFile, { domainId: page.id, assetType }))
      await removeFile(tx, version);
    return page;
  });
