import path from 'node:path';
import type { Readable } from 'node:stream';
import type { Settings } from '../settings';
import { DiskStore } from './disk-store';
import { S3Store } from './s3-store';

/** Both ends are included, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Keeps bytes under keys of ours, which are UUIDs. Nothing is ever held in memory whole. */
export interface FileStore {
  /** Resolves once the bytes are durable. After a failure, part of them may be left to `remove`. */
  put(key: string, bytes: AsyncIterable<Uint8Array>): Promise<void>;
  /** Null if there is no such object. */
  open(key: string, range?: ByteRange): Promise<Readable | null>;
  /** Succeeds also if there is no such object. */
  remove(key: string): Promise<void>;
  /** What an operator should know at the start, if the store cannot be used. */
  findFault?(): Promise<string | undefined>;
  close(): Promise<void>;
}

export const createStore = (settings: Settings): FileStore =>
  settings.S3_BUCKET
    ? new S3Store(settings.S3_BUCKET, settings)
    : new DiskStore(path.join(settings.DATA_DIR, 'files'));
