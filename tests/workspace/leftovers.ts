// These read every table that has a `guild_id`, so that a table added later is checked without being named here.

async function tablesOfGuilds(service) {
  const columns = await service.sql(`
    select table_name from information_schema.columns
    where table_schema = 'public' and column_name = 'guild_id' order by 1`);
  return columns.map(({ table_name }) => table_name);
}

/** Every row and job that names the guild, as `{ table, row }`. */
export async function rowsOf(service, guild) {
  service.guildTables ??= await tablesOfGuilds(service);
  const selects = [
    ...service.guildTables.map(
      (table) => `select '${table}' as table, to_jsonb(t) as row from ${table} t where guild_id = $1`,
    ),
    `select 'guilds', to_jsonb(g) from guilds g where id = $1`,
    `select 'jobs', payload::jsonb from graphile_worker._private_jobs where payload ->> 'guildId' = $1`,
  ];
  return service.sql(`${selects.join(' union all ')} order by 1, 2`, [guild.id]);
}

/** The ids of the guild's records, by table and in order of creation. */
export async function recordIds(service, guild) {
  const ids = {};
  for (const { table, row } of await rowsOf(service, guild))
    if (row.id && table !== 'search_entries' && table !== 'jobs') (ids[table] ??= []).push(row.id);
  for (const list of Object.values(ids)) list.sort();
  return ids;
}

/** What tells of the past may name what is gone. */
const HISTORY_TABLES = ['changes', 'idempotency_keys'];
const HISTORY_COLUMNS = ['author_id', 'uploader_id', 'creator_id'];

/** Where any of the ids is still held, as `table.column`. */
export async function danglingIds(service, guild, gone) {
  await service.travel(2000);
  const isHistory = (table, column) =>
    HISTORY_TABLES.includes(table) || (HISTORY_COLUMNS.includes(column) && table !== 'projects');
  return (await rowsOf(service, guild)).flatMap(({ table, row }) =>
    Object.entries(row)
      .filter(
        ([column, value]) =>
          !isHistory(table, column) && gone.some((id) => JSON.stringify(value).includes(id)),
      )
      .map(([column]) => `${table}.${column}`),
  );
}
