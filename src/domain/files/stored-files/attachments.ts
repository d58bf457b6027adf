import type { Row } from '../../../../entities/columns';
import { StoredFile } from '../../../../entities/stored-file';
import { AppError, invalid } from '../../../platform/errors';
import type { Upload } from '../../../platform/files/upload';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import { type Destination, receiveFile } from './receive-file';
import { SOURCES } from './sources';

type AttachmentSource = 'TASK_ATTACHMENT' | 'TICKET_ATTACHMENT';

export const MAX_ATTACHMENTS = 500;

/** Oldest first, for tasks, tickets or documents that the caller has read. */
export const attachmentsOf =
  (source: AttachmentSource | 'DOCUMENT_IMAGE') => (reader: Reader, parentIds: string[]) =>
    reader
      .children(StoredFile, { [SOURCES[source].parentKey]: { $in: parentIds } })
      .orderBy({ createdAt: 'asc', id: 'asc' })
      .execute<Row<StoredFile>[]>();

interface AttachmentPlace {
  guildId: string;
  source: AttachmentSource;
  parentId: string;
}

export function attachmentDestination(place: AttachmentPlace): Destination {
  const { parentKey, parentName } = SOURCES[place.source];
  async function admit(reader: Reader) {
    if (reader.member.seat === 'NONE')
      throw new AppError(
        'PREMIUM_SEAT_REQUIRED',
        'Attaching files needs a starter or pro seat in this guild.',
      );
    if ((await reader.countAll(StoredFile, { [parentKey]: place.parentId })) >= MAX_ATTACHMENTS)
      throw invalid('file', `cannot be added: a ${parentName} holds ${MAX_ATTACHMENTS} attachments`);
  }
  return { ...place, admit };
}

export const attachFile = (ctx: Context, place: AttachmentPlace, upload: Upload) =>
  receiveFile(ctx, attachmentDestination(place), upload);
