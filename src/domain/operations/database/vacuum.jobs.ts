import { SECOND } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';
import { findLitteredTables, findOutgrownTables, findUnnoticedGuild, refreshTable } from './vacuum.sql';

/**
 * A plan made for an empty table may read a whole guild to find one row, and is kept until the table is analysed.
 * A server's autovacuum is a minute late for a new installation's first import; the embedded database has none.
 */
export const keepTablesFit = new Sweep('keep-tables-fit', 10 * SECOND, async ({ services: { db } }) => {
  const vacuum = db.embedded !== undefined;
  if (vacuum) for (const { name } of await findLitteredTables(db)) await refreshTable(db, name, { vacuum });
  for (const { name } of await findOutgrownTables(db, vacuum ? 1.3 : 2))
    await refreshTable(db, name, { vacuum });
  if ((await findUnnoticedGuild(db)).length > 0)
    await refreshTable(db, 'tasks, comments, changes', { vacuum: false });
});
