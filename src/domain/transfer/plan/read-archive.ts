import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { extract } from 'tar-stream';
import { z } from 'zod';
import { AppError, invalid } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import { MB } from '../../../platform/weight';
import { type ImportProblem, MAX_IMPORT_BYTES, MAX_IMPORT_TASKS } from '../model';
import {
  ARCHIVE_FORMAT,
  ARCHIVE_VERSION,
  type Contents,
  noContents,
  RECORD_KINDS,
  type RecordKind,
  RECORDS,
} from '../records';

export interface Archive {
  contents: Contents;
  /** Files' bytes by their ids. */
  blobs: Map<string, Buffer>;
  problems: ImportProblem[];
}

const manifest = z.object({ format: z.literal(ARCHIVE_FORMAT), version: z.int() });

/** No other format that can be imported is gzipped. */
export const isArchive = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

const notAnArchive = () =>
  invalid('file', 'is not an archive that Guildhall has exported, or is damaged or cut off');

function unzip(bytes: Uint8Array): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_IMPORT_BYTES, chunkSize: MB });
  } catch (error) {
    if (!(error instanceof RangeError)) throw notAnArchive();
    const message = `The archive unpacks to more than ${MAX_IMPORT_BYTES / MB} MB. Export a project at a time.`;
    throw new AppError('PAYLOAD_TOO_LARGE', message);
  }
}

async function entriesOf(tarBytes: Buffer): Promise<Map<string, Buffer>> {
  const entries = new Map<string, Buffer>();
  const tar = extract();
  tar.end(tarBytes);
  try {
    for await (const entry of tar) {
      const { name, type } = entry.header;
      const bytes = await buffer(entry);
      // `tar -C folder .` puts this before each name.
      if (type === 'file') entries.set(name.replace(/^\.\//, ''), bytes);
    }
  } catch {
    throw notAnArchive();
  }
  return entries;
}

function jsonIn(bytes: Buffer | undefined): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

/** Adds a page's records to the archive. One that is malformed, or that repeats an id, is a problem. */
function addPage(archive: Archive, kind: RecordKind, name: string, page: unknown, ids: Set<string>): void {
  if (!Array.isArray(page)) throw invalid('file', `holds ${name}, which must be a JSON list`);
  const records: object[] = archive.contents[kind];
  for (const [index, given] of page.entries()) {
    try {
      const record = validate(RECORDS[kind], given, 'the record');
      if ('id' in record) {
        if (ids.has(`${kind} ${record.id}`)) throw invalid('id', 'is that of an earlier record');
        ids.add(`${kind} ${record.id}`);
      }
      records.push(record);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      if (archive.problems.length >= MAX_IMPORT_TASKS) throw notAnArchive();
      archive.problems.push({ where: `${name}, item ${index + 1}`, message: `Left out: ${error.message}` });
    }
  }
}

/** Reads what `exports/write-archive.ts` writes. */
export async function readArchive(bytes: Uint8Array): Promise<Archive> {
  const entries = await entriesOf(unzip(bytes));
  const { data } = manifest.safeParse(jsonIn(entries.get('manifest.json')));
  if (!data) throw notAnArchive();
  if (data.version > ARCHIVE_VERSION)
    throw invalid('file', 'was exported by a newer Guildhall. Upgrade this one first');

  const archive: Archive = { contents: noContents(), blobs: new Map(), problems: [] };
  const ids = new Set<string>();
  for (const name of [...entries.keys()].sort()) {
    const [folder, id = ''] = name.split('/');
    const kind = RECORD_KINDS.find((each) => each === folder);
    if (folder === 'blobs') archive.blobs.set(id, entries.get(name) as Buffer);
    else if (kind && /^\d+\.json$/.test(id)) addPage(archive, kind, name, jsonIn(entries.get(name)), ids);
    else if (name === 'events/000001.json')
      archive.problems.push({ where: 'events', message: 'Calendar events are not imported.' });
  }
  if (archive.contents.tasks.length > MAX_IMPORT_TASKS) {
    const message = `The archive holds more than ${MAX_IMPORT_TASKS} tasks. Export a project at a time.`;
    throw new AppError('PAYLOAD_TOO_LARGE', message);
  }
  return archive;
}
