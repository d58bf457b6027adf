import { Folder } from '../../../../entities/folder';
import { StoredFile } from '../../../../entities/stored-file';
import { fileName } from '../../../../schema/rules';
import { AppError } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import { attachmentDestination } from '../../files/stored-files/attachments';
import { createFolder, updateFolder } from '../../files/stored-files/folders';
import { condemnObject } from '../../files/stored-files/orphans.sql';
import { addFile, type Destination, tooLarge } from '../../files/stored-files/receive-file';
import { SOURCES } from '../../files/stored-files/sources';
import { imageDestination } from '../../knowledge/documents/images';
import type { Parts } from '../plan/steps';
import { unchecked } from './board-writers';
import type { Step } from './step';
import type { Writer } from './write-parts';

export const folderWriter: Writer<'folders', Folder> = {
  kind: 'folders',
  entity: Folder,
  edit: ({ tx }, { guildId, id }, input) => updateFolder(tx, { guildId, id }, input),
  async prepare({ tx, links }, parts) {
    await links.load(
      'folders',
      parts.map(({ parentId }) => parentId),
      Folder,
    );
    return {
      inputOf: ({ name, parentId }) => ({ name, parentId: links.idOf('folders', parentId) }),
      add: (input) => createFolder(tx, tx.guildId, unchecked(input)),
    };
  },
};

const PARENT_KINDS = {
  CLOUD_FILE: 'folders',
  TASK_ATTACHMENT: 'tasks',
  TICKET_ATTACHMENT: 'tickets',
  DOCUMENT_IMAGE: 'documents',
} as const;

function destinationOf(
  { tx: { guildId }, links }: Step,
  { source = 'CLOUD_FILE', ...part }: Parts['files'],
): Destination {
  const parentId = links.idOf(PARENT_KINDS[source], part.parentId);
  if (source === 'CLOUD_FILE') return { guildId, source, parentId };
  if (!parentId) throw new AppError('NOT_FOUND', `Its ${SOURCES[source].parentName} was not imported.`);
  return source === 'DOCUMENT_IMAGE'
    ? imageDestination({ guildId, documentId: parentId })
    : attachmentDestination({ guildId, source, parentId });
}

/** A file comes in as an upload does: within the guild's room, and through the scanner. */
export const fileWriter: Writer<'files', StoredFile> = {
  kind: 'files',
  entity: StoredFile,
  async prepare(step, parts) {
    const { tx, links } = step;
    for (const source of new Set(parts.flatMap(({ source }) => source ?? [])))
      await links.load(
        PARENT_KINDS[source],
        parts.flatMap((part) => (part.source === source ? part.parentId : [])),
        SOURCES[source].parent,
      );
    return {
      inputOf: () => ({}),
      async add(_, part) {
        const { key: id, size = 0, contentType, head } = part;
        const destination = destinationOf(step, part);
        const maxBytes = Math.min(tx.services.settings.MAX_UPLOAD_BYTES, destination.maxBytes ?? Infinity);
        if (size > maxBytes) throw tooLarge(maxBytes);
        if (part.isLost)
          throw new AppError('NOT_FOUND', 'Its bytes are no longer in the store. Import the archive again.');
        const name = validate(fileName, part.name, 'name');
        const inspected = destination.inspect?.(Buffer.from(head, 'base64'));
        const file = await addFile(tx, destination, { id, name, size, contentType, ...inspected });
        const { creatorId: uploaderId, createdAt } = step.pastOf(part);
        return Object.assign(file, { uploaderId, createdAt });
      },
      async finish() {
        // The bytes of those that were there already, or were refused. The others are no orphans any more.
        for (const { key } of parts) await condemnObject(tx.sql, key);
      },
    };
  },
};
