import type { Readable } from 'node:stream';
import { AppError, notFound, unavailable } from '../../../platform/errors';
import type { ByteRange } from '../../../platform/files/store';
import type { Services } from '../../kernel/services';
import { condemnObject, forgetObjects } from './orphans.sql';

/** To a caller, whatever goes wrong in the store is an outage. A refusal raised by the bytes themselves passes. */
export function asOutage({ log }: Services): (error: unknown) => never {
  return (error) => {
    if (error instanceof AppError) throw error;
    log.warn({ err: error }, 'the file store is away');
    throw unavailable('The file store');
  };
}

/** The bytes of a file that an operation has released. */
export async function openObject(services: Services, key: string, range?: ByteRange): Promise<Readable> {
  const bytes = await services.store.open(key, range).catch(asOutage(services));
  if (bytes) return bytes;
  services.log.warn({ key }, "a file's bytes are missing from the store");
  throw notFound('file');
}

/** Frees condemned objects. Those that the store would not remove stay listed, for the next sweep. */
export async function freeObjects({ store, db }: Services, keys: string[]): Promise<void> {
  const outcomes = await Promise.allSettled(keys.map((key) => store.remove(key)));
  const freed = keys.filter((_, index) => outcomes[index]?.status === 'fulfilled');
  if (freed.length > 0) await forgetObjects(db, freed);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

/** The database is asked, since a commit can succeed without our hearing so, and a replay commits nothing. */
export async function freeUnlessKept(services: Services, key: string): Promise<void> {
  try {
    if ((await condemnObject(services.db, key)).length > 0) await freeObjects(services, [key]);
  } catch (err) {
    services.log.warn({ err }, 'left an upload to the sweep');
  }
}
