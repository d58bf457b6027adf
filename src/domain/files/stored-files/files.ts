import { StoredFile } from '../../../../entities/stored-file';
import { FileUpdateInput } from '../../../../schema/file';
import { type Unchecked, validateInput } from '../../../../schema/input';
import type { Upload } from '../../../platform/files/upload';
import { isUuid } from '../../../platform/ids';
import type { Context } from '../../kernel/context';
import { apply } from '../../kernel/diff';
import type { Reader } from '../../kernel/reader';
import { findRecords } from '../../kernel/records.sql';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { receiveFile } from './receive-file';
import {
  editableFile,
  fileById,
  type FileRef,
  parentIdOf,
  recordFile,
  removeFile,
  requireLocation,
  SOURCES,
} from './sources';

export type { Upload };

const source = 'CLOUD_FILE';

export async function lookUpFile(reader: Reader, id: string) {
  await requireLocation(reader, { source }, 'view');
  const file = await fileById(reader, id);
  return file?.source === source ? file : null;
}

/** Those of the files, of any source, that the reader may see. */
export async function filesByIds(reader: Reader, ids: string[]) {
  const files = await findRecords(reader.sql, StoredFile, reader.guildId, ids.filter(isUuid));
  const seen = new Set<string | null>();
  for (const [name, { parent }] of Object.entries(SOURCES)) {
    const parentIds = files.flatMap((file) => (file.source === name && parentIdOf(file)) || []);
    for (const { id } of await reader.inSight(parent, parentIds)) seen.add(id);
  }
  if (reader.access.can(SOURCES[source].view)) seen.add(null);
  return files.filter((file) => seen.has(parentIdOf(file)));
}

export const uploadFile = (ctx: Context, ref: GuildRef & { folderId?: string | null }, upload: Upload) =>
  receiveFile(ctx, { guildId: ref.guildId, source, parentId: ref.folderId }, upload);

export const updateFile = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<FileUpdateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const file = await editableFile(tx, { ...ref, source });
    const input = validateInput(FileUpdateInput, given);
    if (input.folderId) await requireLocation(tx, { source, parentId: input.folderId }, 'manage');
    const fields = apply(file, input);
    if (fields.length > 0) await recordFile(tx, 'updated', file, fields);
    return file;
  });

/** Of any source. */
export const deleteFile = (ctx: ContextOrTransaction, ref: FileRef) =>
  inGuild(ctx, ref.guildId, async (tx) => removeFile(tx, await editableFile(tx, ref)));
