import DataLoader from 'dataloader';
import type { Sql } from '../../platform/database/database';
import { type Authenticated, findCredentialsByHash } from './credentials.sql';

interface Wanted {
  hash: string;
  guildId: string | null;
}

type Finder = DataLoader<Wanted, Authenticated | undefined>;

const finders = new WeakMap<Sql, Finder>();

function newFinder(db: Sql): Finder {
  const finder: Finder = new DataLoader(
    async (batch) => {
      const rows = await findCredentialsByHash(
        db,
        batch.map(({ hash }) => hash),
        batch.map(({ guildId }) => guildId),
      );
      const found = new Map(rows.map((row) => [row.place, row]));
      return batch.map((_, index) => found.get(index + 1));
    },
    // Each request arrives in a tick of its own, so a batch stays open until the loop has read them all.
    { cache: false, batchScheduleFn: (dispatch) => setImmediate(dispatch) },
  );
  finders.set(db, finder);
  return finder;
}

/**
 * Requests that arrive together share one round trip. Nothing is remembered: the statement is sent after each of
 * them has arrived, so none is let in by a credential that was revoked before.
 */
export const findCredential = (db: Sql, hash: string, guildId: string | null) =>
  (finders.get(db) ?? newFinder(db)).load({ hash, guildId });
