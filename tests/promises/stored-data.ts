export const PUBLIC_URL = 'http://guildhall.invalid';

/** How many rows each of the service's tables has. */
export async function rowCountsOf(db) {
  const rowsOf = async (text) => (await db.send({ text })).rows;
  const counts = {};
  for (const { tablename } of await rowsOf(`select tablename from pg_tables where schemaname = 'public'`))
    counts[tablename] = (await rowsOf(`select count(*)::int from "${tablename}"`))[0].count;
  return counts;
}
