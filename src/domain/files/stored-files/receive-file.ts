import { createHash } from 'node:crypto';
import { StoredFile } from '../../../../entities/stored-file';
import { fileName } from '../../../../schema/rules';
import { HOUR, later } from '../../../platform/clock';
import { AppError, invalid } from '../../../platform/errors';
import type { Upload } from '../../../platform/files/upload';
import { newId } from '../../../platform/ids';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import type { Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireRoom } from '../../kernel/quotas';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuild } from '../../kernel/write';
import { asOutage, freeUnlessKept } from './orphans';
import { keepObject, noteOrphanObject } from './orphans.sql';
import { storageBytesLimit, storageBytesUsed } from './quota';
import { queueScan } from './scanning.jobs';
import { type FileLocation, recordFile, requireLocation, SOURCES } from './sources';

export interface Destination extends FileLocation {
  guildId: string;
  /** Below the service's own limit. */
  maxBytes?: number;
  /** Further conditions, checked before the first byte is read and again before the commit. */
  admit?: (reader: Reader) => Promise<void>;
  /** Fields that follow from the file's first bytes, which it may also refuse. */
  inspect?: (head: Buffer) => Patch<StoredFile>;
}

const MAX_UPLOAD_MS = 2 * HOUR;
/** An upload that has not committed by then is taken for crashed. */
export const LEASE_MS = MAX_UPLOAD_MS + HOUR;
/** Room for a form's boundaries and fields. */
export const FORM_OVERHEAD = 2 * 1024 * 1024;
const HEAD_BYTES = 64;
const MAX_TYPE_LENGTH = 200;

export const tooLarge = (maxBytes: number) =>
  new AppError('PAYLOAD_TOO_LARGE', `The file is larger than ${maxBytes} bytes.`);

const tooSlow = () => invalid('file', `must arrive within ${MAX_UPLOAD_MS / HOUR} hours`);

async function admitTo(reader: Reader, destination: Destination): Promise<string | null> {
  const parentId = await requireLocation(reader, destination, 'manage');
  await destination.admit?.(reader);
  return parentId;
}

/** Streams the upload into the store, stopping at the first byte past the size limit or the guild's room. */
async function store(reader: Reader, key: string, destination: Destination, upload: Upload) {
  const { ctx, services } = reader;
  const maxBytes = Math.min(services.settings.MAX_UPLOAD_BYTES, destination.maxBytes ?? Infinity);
  if (upload.announcedBytes > maxBytes + FORM_OVERHEAD) throw tooLarge(maxBytes);
  const file = await upload.take();
  // Unlike a new name, this one is whatever the sender's disk allowed, so it is mended and not refused.
  const name = validate(fileName, file.name.replace(/\p{Cc}/gu, ' '), 'filename');
  const used = await storageBytesUsed(reader);
  // A repeat under an idempotency key needs no room, so there the commit alone decides.
  const room = ctx.idempotency ? Infinity : (await storageBytesLimit(reader)) - used;

  const hash = ctx.idempotency && createHash('sha256').update(`${name}/`);
  const deadline = services.clock.now() + MAX_UPLOAD_MS;
  let size = 0;
  let head = Buffer.alloc(0);
  async function* metered() {
    for await (const chunk of file.bytes) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(maxBytes);
      if (services.clock.now() > deadline) throw tooSlow();
      if (size > room) await requireRoom(reader, 'bytes of storage', used, used + size);
      if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk.subarray(0, HEAD_BYTES)]);
      hash?.update(chunk);
      yield chunk;
    }
  }
  ctx.memory?.setAside();
  await noteOrphanObject(services.db, key, later(ctx.now, LEASE_MS));
  await services.store.put(key, metered()).catch(asOutage(services));
  if (hash) ctx.idempotency?.include(hash.digest('hex'));

  const contentType =
    file.contentType.length > MAX_TYPE_LENGTH ? 'application/octet-stream' : file.contentType;
  return { id: key, name, size, contentType, ...destination.inspect?.(head) };
}

/** Gives bytes that are in the store, and listed as an orphan, their row. */
export async function addFile(
  tx: GuildTransaction,
  destination: Destination,
  stored: Patch<StoredFile> & { id: string; size: number },
): Promise<StoredFile> {
  const { source } = destination;
  const parentId = await admitTo(tx, destination);
  const used = await storageBytesUsed(tx);
  await requireRoom(tx, 'bytes of storage', used, used + stored.size);
  const [kept] = await keepObject(tx.sql, stored.id);
  if (!kept) throw tooSlow();

  const file = tx.create(StoredFile, {
    ...stored,
    source,
    [SOURCES[source].parentKey]: parentId,
    uploaderId: tx.userId,
    createdAt: tx.now,
  });
  await queueScan(tx, file);
  await recordFile(tx, 'created', file);
  return file;
}

/**
 * Takes an upload in: authorise, note the key as orphan, make the bytes durable, and only then commit the row, which
 * takes the key off that list. Wherever it stops, the bytes either have a row or are listed to be freed.
 */
export async function receiveFile(
  ctx: Context,
  destination: Destination,
  upload: Upload,
): Promise<StoredFile> {
  const { services } = ctx;
  const key = newId();
  try {
    const reader = await read(ctx, destination.guildId);
    await admitTo(reader, destination);
    const stored = await store(reader, key, destination, upload);
    return await inGuild(ctx, destination.guildId, (tx) => addFile(tx, destination, stored));
  } finally {
    await freeUnlessKept(services, key);
    await upload.drop();
  }
}
