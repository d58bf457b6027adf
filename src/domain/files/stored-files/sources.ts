import type { FieldChange } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { Document } from '../../../../entities/document';
import { Folder } from '../../../../entities/folder';
import type { Identified, RecordClass } from '../../../../entities/guild-record';
import { CURRENT_ASSET, PageDomain } from '../../../../entities/page-domain';
import type { Permission, ViewPermission } from '../../../../entities/permission';
import { type FileSource, StoredFile } from '../../../../entities/stored-file';
import { Task } from '../../../../entities/task';
import { Ticket } from '../../../../entities/ticket';
import { notFound, unknownReference } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { holdersOf } from '../../kernel/audience';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';
import { longFieldsOf } from '../../kernel/select-list';

// All that differs between the sources of files: what they hang on, who may see and change them, how they are logged.

type Parent = Identified & { projectId?: string };

interface SourceRules {
  parent: RecordClass<Parent>;
  parentName: string;
  parentKey: 'folderId' | 'taskId' | 'ticketId' | 'domainId' | 'documentId';
  view: ViewPermission;
  manage: Permission;
  /** What its changes are called. */
  kind: 'file' | 'attachment' | 'ticket_attachment' | 'page_asset' | 'document_image';
}

export const SOURCES: Record<FileSource, SourceRules> = {
  CLOUD_FILE: {
    parent: Folder,
    parentName: 'folder',
    parentKey: 'folderId',
    view: 'VIEW_FILES',
    manage: 'MANAGE_FILES',
    kind: 'file',
  },
  TASK_ATTACHMENT: {
    parent: Task,
    parentName: 'task',
    parentKey: 'taskId',
    view: 'VIEW_TASKS',
    manage: 'EDIT_TASKS',
    kind: 'attachment',
  },
  TICKET_ATTACHMENT: {
    parent: Ticket,
    parentName: 'ticket',
    parentKey: 'ticketId',
    view: 'MANAGE_TICKETS',
    manage: 'MANAGE_TICKETS',
    kind: 'ticket_attachment',
  },
  PAGE_ASSET: {
    parent: PageDomain,
    parentName: 'page domain',
    parentKey: 'domainId',
    view: 'MANAGE_PAGES',
    manage: 'MANAGE_PAGES',
    kind: 'page_asset',
  },
  DOCUMENT_IMAGE: {
    parent: Document,
    parentName: 'document',
    parentKey: 'documentId',
    view: 'VIEW_DOCUMENTS',
    manage: 'MANAGE_DOCUMENTS',
    kind: 'document_image',
  },
};

export type Intent = 'view' | 'manage';

/** Where files are: on a task, a ticket, a document or a page domain, or in a folder, which is the root if there is no id. */
export interface FileLocation {
  source: FileSource;
  parentId?: string | null;
}

/** With `parentId`, the file counts as not found unless it is there. */
export interface FileRef extends FileLocation {
  guildId: string;
  id: string;
}

export const parentIdOf = (file: Row<StoredFile>) => file[SOURCES[file.source].parentKey];

export const sightOf = ({ guildId, access }: Reader): FileSight => [
  guildId,
  access.projectsWith(SOURCES.TASK_ATTACHMENT.view),
  access.projectsWith(SOURCES.TICKET_ATTACHMENT.view),
  access.can(SOURCES.CLOUD_FILE.view),
  access.can(SOURCES.PAGE_ASSET.view),
  access.projectsWith(SOURCES.DOCUMENT_IMAGE.view),
];

function requireSource(reader: Reader, source: FileSource, intent: Intent): void {
  if (source !== 'CLOUD_FILE') return;
  reader.require(SOURCES[source][intent]);
  reader.require(SOURCES[source].view);
}

/** Refuses a caller who may not see or change the files of a place. Returns the parent's id as it is stored. */
export async function requireLocation(
  reader: Reader,
  { source, parentId }: FileLocation,
  intent: Intent,
): Promise<string | null> {
  const rules = SOURCES[source];
  requireSource(reader, source, intent);
  if (source === 'CLOUD_FILE' && parentId == null) return null;
  const parent = await reader.lookUp(rules.parent, parentId ?? '', 'brief');
  if (!parent && source === 'CLOUD_FILE') throw unknownReference('folderId', 'a folder of this guild');
  if (!parent) throw notFound(rules.parentName);
  reader.require(rules[intent], parent.projectId);
  return parent.id;
}

/** One of the guild's files, whoever asks. */
export async function fileById(reader: Reader, id: string): Promise<Row<StoredFile> | undefined> {
  return isUuid(id) ? (await reader.children(StoredFile, { id }).execute<Row<StoredFile>[]>())[0] : undefined;
}

function fileAt<F extends Row<StoredFile>>({ source, parentId }: FileLocation, file: F | undefined): F {
  if (file?.source !== source || parentIdOf(file) !== (parentId?.toLowerCase() ?? parentIdOf(file)))
    throw notFound('file');
  return file;
}

/** The file that a request names, if the caller may see or change it. */
export async function requireFile(reader: Reader, ref: FileRef, intent: Intent): Promise<Row<StoredFile>> {
  const file = fileAt(ref, await fileById(reader, ref.id));
  await requireLocation(reader, { source: file.source, parentId: parentIdOf(file) }, intent);
  return file;
}

/** Reads files with their parents, all at once. What it returns gives the entity of one, if the caller may change it. */
export async function editableFiles(tx: GuildTransaction, ids: string[]) {
  const found = await tx.find(StoredFile, { id: { $in: ids.filter(isUuid) } });
  const files = new Map(found.map((file) => [file.id, file]));
  const parents = new Map<string | null, Parent>();
  for (const [source, rules] of Object.entries(SOURCES)) {
    const parentIds = found.flatMap((file) => (file.source === source && parentIdOf(file)) || []);
    if (parentIds.length === 0) continue;
    for (const parent of await tx.findBriefs(rules.parent, { id: { $in: parentIds } }))
      parents.set(parent.id, parent);
  }

  return (ref: FileLocation & { id: string }): StoredFile => {
    const file = fileAt(ref, files.get(ref.id.toLowerCase()));
    const rules = SOURCES[file.source];
    const parent = parents.get(parentIdOf(file));
    requireSource(tx, file.source, 'manage');
    if (parent && !tx.admits(rules.parent, parent)) throw notFound(rules.parentName);
    tx.require(rules.manage, parent?.projectId);
    return file;
  };
}

export const editableFile = async (tx: GuildTransaction, ref: FileRef) =>
  (await editableFiles(tx, [ref.id]))(ref);

/** A file that has a parent cannot outlive it, so the parent is there. */
async function parentOf({ em }: GuildTransaction, file: StoredFile): Promise<Identified> {
  const { parent } = SOURCES[file.source];
  const key = { guildId: file.guildId, id: parentIdOf(file) };
  // With `exclude`, the ORM would read again one that it holds already.
  const held = em.getUnitOfWork().tryGetById<Identified>(parent.name, key);
  return held ?? em.findOneOrFail<Identified>(parent, key, { exclude: longFieldsOf(parent) as never[] });
}

/** Logs a change for those who see the file, and keeps what its parent knows of its files true. */
export async function recordFile(
  tx: GuildTransaction,
  event: 'created' | 'updated' | 'deleted',
  file: StoredFile,
  fields?: FieldChange[],
): Promise<void> {
  const { kind, view } = SOURCES[file.source];
  const type = `${kind}.${event}` as const;
  if (file.source === 'CLOUD_FILE') return tx.record(type, file, { fields, audience: [holdersOf(view)] });

  // The entry's title is the parent's, so it takes a field to tell which file came or went.
  const named = [{ field: 'name', [event === 'deleted' ? 'from' : 'to']: file.name }];
  const parent = await parentOf(tx, file);
  const title = parent instanceof PageDomain ? parent.domain : undefined;
  tx.record(type, file, { parent, title, taskId: file.taskId ?? undefined, fields: fields ?? named });
  if (event === 'updated') return;

  if (parent instanceof Task) parent.attachmentCount += event === 'created' ? 1 : -1;
  if (parent instanceof PageDomain && file.assetType) {
    const current = CURRENT_ASSET[file.assetType];
    if (event === 'created' || parent[current] === file.id)
      tx.update(
        'page_domain.updated',
        parent,
        { [current]: event === 'created' ? file.id : null },
        { title },
      );
  }
}

/** Its room is free at once, and its bytes go with the next sweep. */
export async function removeFile(tx: GuildTransaction, file: StoredFile): Promise<string> {
  await recordFile(tx, 'deleted', file);
  tx.em.remove(file);
  return file.id;
}

/** What a member may see of each source: projects for attachments and images, all or nothing for the rest. */
export type FileSight = [
  guildId: string,
  taskProjectIds: string[],
  ticketProjectIds: string[],
  cloudFiles: boolean,
  pageAssets: boolean,
  documentProjectIds: string[],
];
