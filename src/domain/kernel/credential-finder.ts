import type { Sql } from '../../platform/database/database';
import { type Authenticated, findCredentialsByHash } from './credentials.sql';

interface Wanted {
  hash: string;
  guildId: string | null;
  resolve: (row: Authenticated | undefined) => void;
  reject: (error: unknown) => void;
}

const waiting = new WeakMap<Sql, Wanted[]>();

async function lookUp(db: Sql, batch: Wanted[]): Promise<void> {
  waiting.delete(db);
  try {
    const rows = await findCredentialsByHash(
      db,
      batch.map(({ hash }) => hash),
      batch.map(({ guildId }) => guildId),
    );
    const found = new Map(rows.map((row) => [row.place, row]));
    batch.forEach(({ resolve }, index) => resolve(found.get(index + 1)));
  } catch (error) {
    for (const { reject } of batch) reject(error);
  }
}

/**
 * Requests that arrive together share one round trip. Nothing is remembered: the statement is sent after each of
 * them has arrived, so none is let in by a credential that was revoked before.
 */
export function findCredential(
  db: Sql,
  hash: string,
  guildId: string | null,
): Promise<Authenticated | undefined> {
  return new Promise((resolve, reject) => {
    const wanted = { hash, guildId, resolve, reject };
    if (waiting.get(db)?.push(wanted)) return;
    const batch = [wanted];
    waiting.set(db, batch);
    setImmediate(() => void lookUp(db, batch));
  });
}
