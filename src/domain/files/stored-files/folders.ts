import type { Row } from '../../../../entities/columns';
import { Folder } from '../../../../entities/folder';
import { StoredFile } from '../../../../entities/stored-file';
import { FolderCreateInput, FolderUpdateInput } from '../../../../schema/file';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { fieldErrors, invalid, notFound } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { forgetRecords } from '../../changes/forget.jobs';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import {
  decodeCursor,
  encodeCursor,
  type Page,
  pageOf,
  type PageRequest,
  pageSize,
} from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { findFolderContents, findFolderPath, measureFolderHeight } from './folders.sql';

const MAX_DEPTH = 50;

type Entry = Row<Folder> | Row<StoredFile>;

export const foldersByIds = (reader: Reader, ids: string[]) => reader.byIds(Folder, ids);

export function lookUpFolder(reader: Reader, id: string) {
  reader.require('VIEW_FILES');
  return reader.lookUp(Folder, id);
}

/** A page of what a folder, or the root, holds: folders and then files, each by creation. */
export async function listFolder(
  reader: Reader,
  folderId: string | null,
  request: PageRequest,
): Promise<Page<Entry>> {
  reader.require('VIEW_FILES');
  if (folderId !== null && !(await reader.lookUp(Folder, folderId))) throw notFound('folder');
  const limit = pageSize(request.first) + 1;
  const [kind, after] =
    request.after == null
      ? []
      : decodeCursor(request.after, [(part) => /^(folder|file)$/.test(part), isUuid]);
  const past = (own: string) => (kind === own ? { id: { $gt: after } } : {});
  const folders = (where = {}) => reader.select(Folder, { parentId: folderId, ...where });
  const files = (where = {}) => reader.children(StoredFile, { source: 'CLOUD_FILE', folderId, ...where });

  const rows: Entry[] = [];
  if (kind !== 'file')
    rows.push(...(await folders(past('folder')).orderBy({ id: 'asc' }).limit(limit).execute<Entry[]>()));
  if (rows.length < limit)
    rows.push(...(await files(past('file')).orderBy({ id: 'asc' }).limit(limit).execute<Entry[]>()));
  return pageOf(rows, request, {
    cursorOf: (entry) => encodeCursor(['source' in entry ? 'file' : 'folder', entry.id]),
    count: async () => (await folders().getCount()) + (await files().getCount()),
  });
}

/** Whether a new folder, or one that exists with all below it, may go under a parent. */
async function checkParent(tx: GuildTransaction, parentId: string, moved?: Folder): Promise<void> {
  await tx.references(Folder, [parentId], 'parentId');
  const path = await findFolderPath(tx.sql, tx.guildId, parentId);
  if (path.some(({ id }) => id === moved?.id))
    throw fieldErrors('FOLDER_CYCLE', [
      { field: 'parentId', message: 'cannot be the folder or one inside it' },
    ]);
  const [height] = moved ? await measureFolderHeight(tx.sql, tx.guildId, moved.id) : [];
  if (path.length + (height?.levels ?? 1) > MAX_DEPTH)
    throw invalid('parentId', `would nest folders more than ${MAX_DEPTH} deep`);
}

export const createFolder = (
  ctx: ContextOrTransaction,
  guildId: string,
  given: Unchecked<FolderCreateInput>,
) =>
  inGuild(ctx, guildId, async (tx) => {
    tx.require('MANAGE_FILES');
    const input = validateInput(FolderCreateInput, given);
    if (input.parentId) await checkParent(tx, input.parentId);
    const folder = tx.create(Folder, { ...input, createdAt: tx.now });
    tx.record('folder.created', folder);
    return folder;
  });

export const updateFolder = (
  ctx: ContextOrTransaction,
  ref: RecordRef,
  given: Unchecked<FolderUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const folder = await tx.get(Folder, ref.id, 'MANAGE_FILES');
    const input = validateInput(FolderUpdateInput, given);
    if (input.parentId && input.parentId !== folder.parentId) await checkParent(tx, input.parentId, folder);
    return tx.update('folder.updated', folder, input);
  });

/** All that it holds goes with it. Returns the folder as it was. */
export const deleteFolder = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const folder = await tx.get(Folder, ref.id, 'MANAGE_FILES');
    const contents = await findFolderContents(tx.sql, tx.guildId, folder.id);
    await forgetRecords(
      tx,
      contents.map(({ id }) => id),
    );
    tx.remove('folder.deleted', folder);
    return folder;
  });
