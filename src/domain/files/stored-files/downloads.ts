import { setTimeout as pause } from 'node:timers/promises';
import type { Row } from '../../../../entities/columns';
import type { StoredFile } from '../../../../entities/stored-file';
import { SECOND } from '../../../platform/clock';
import { AppError, notFound } from '../../../platform/errors';
import type { Context } from '../../kernel/context';
import { read, readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { RecordRef } from '../../kernel/refs';
import { requireSignature } from './links';
import { fileById, type FileRef, parentIdOf, requireFile } from './sources';

const WAIT_MS = 10 * SECOND;
const LONGEST_PAUSE_MS = 500;

/** A scan that has already gone wrong is not tried again soon enough to wait for. */
const isAboutToBeScanned = (file: Row<StoredFile>) => file.scanStatus === 'PENDING' && !file.scanProblem;

async function afterScan(reader: Reader, found: Row<StoredFile> | undefined) {
  const deadline = performance.now() + WAIT_MS;
  let file = found;
  for (let ms = 20; file && isAboutToBeScanned(file) && performance.now() < deadline; ms *= 2) {
    await pause(Math.min(ms, LONGEST_PAUSE_MS, deadline - performance.now()));
    file = await fileById(reader, file.id);
  }
  return file;
}

/** The one gate that every way to a file's bytes goes through. */
async function release(reader: Reader, found: Row<StoredFile> | undefined): Promise<Row<StoredFile>> {
  const file = await afterScan(reader, found);
  if (!file) throw notFound('file');
  switch (file.scanStatus) {
    case 'CLEAN':
    case 'UNSCANNED':
      return file;
    case 'INFECTED':
      throw new AppError(
        'MALWARE_BLOCKED',
        'The virus scanner found malware in this file, so it is blocked.',
      );
    case 'FAILED':
      throw new AppError(
        'SCAN_FAILED',
        'This file could not be scanned, so it is held back until it can be.',
      );
    case 'PENDING':
      throw new AppError('SCAN_PENDING', 'This file has not been scanned yet. Try again shortly.', {
        retryAfter: 15,
      });
  }
}

export async function download(ctx: Context, ref: FileRef) {
  const reader = await read(ctx, ref.guildId);
  return release(reader, await requireFile(reader, ref, 'view'));
}

/** To a stranger, a guild that does not exist is just another file that does not. */
const readForAnyone = (ctx: Context, guildId: string) =>
  readAsSystem(ctx, guildId).catch((error: unknown) => {
    throw error instanceof AppError ? notFound('file') : error;
  });

export async function downloadSigned(ctx: Context, ref: RecordRef, token: string) {
  requireSignature(ctx.services, ref, token);
  const reader = await readForAnyone(ctx, ref.guildId);
  return release(reader, await fileById(reader, ref.id));
}

/** For a caller who has judged that anyone may have the files of this place. */
export async function downloadPublic(ctx: Context, { source, parentId, ...ref }: FileRef) {
  const reader = await readForAnyone(ctx, ref.guildId);
  const file = await fileById(reader, ref.id);
  const isThere = file?.source === source && (!parentId || parentId === parentIdOf(file));
  return release(reader, isThere ? file : undefined);
}
