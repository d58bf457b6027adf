import { MINUTE } from '../../../platform/clock';
import { isBackupRunning } from '../../../platform/database/backup-lock';
import { Sweep } from '../../kernel/background';
import { freeObjects } from './orphans';
import { condemnDueObjects } from './orphans.sql';

const BATCH = 50;

/** Frees the bytes of deleted files and of crashed uploads. It stops in time for its next run to take over. */
export const freeOrphanObjects = new Sweep('free-loose-objects', MINUTE, async ({ services, now }) => {
  const deadline = services.clock.now() + MINUTE;
  let keys: string[];
  do {
    keys = (await condemnDueObjects(services.db, now, BATCH)).map(({ key }) => key);
    if (keys.length === 0 || (await isBackupRunning(services.db))) return;
    await freeObjects(services, keys);
  } while (keys.length === BATCH && services.clock.now() < deadline);
});
