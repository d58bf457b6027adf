import { JOBS } from '../support/jobs';

// These read every table that has a `guild_id`, so that a table added later is checked without being named here.

async function tablesWith(service, ...columns) {
  service.columns ??= await service.sql(`
    select table_name as table, array_agg(column_name::text) as names from information_schema.columns
    where table_schema = 'public' group by 1`);
  return service.columns
    .filter(({ names }) => columns.every((name) => names.includes(name)))
    .map(({ table }) => table);
}

/** Every row and job that names the guild, as `{ table, row }`. */
export async function rowsOf(service, guild) {
  const selects = [
    ...(await tablesWith(service, 'guild_id')).map(
      (table) => `select '${table}' as table, to_jsonb(t) as row from ${table} t where guild_id = $1`,
    ),
    `select 'guilds', to_jsonb(g) from guilds g where id = $1`,
    `select 'jobs', payload::jsonb from ${JOBS} where payload ->> 'guildId' = $1`,
  ];
  return service.sql(`${selects.join(' union all ')} order by 1, 2`, [guild.id]);
}

/** The ids of the guild's records, by table and in order of creation. */
export async function recordIds(service, guild) {
  const tables = (await tablesWith(service, 'guild_id', 'id')).filter((table) => table !== 'search_entries');
  const lists = tables.map(
    (table) => `array(select id::text from ${table} where guild_id = $1 order by id) as ${table}`,
  );
  return (await service.sql(`select ${lists.join()}`, [guild.id]))[0];
}

/** What tells of the past may name what is gone. */
const HISTORY_TABLES = ['changes', 'idempotency_keys', 'former_members', 'notifications'];
const HISTORY_COLUMNS = ['author_id', 'uploader_id', 'creator_id'];

/** Where any of the ids is still held, as `table.column`. */
export async function danglingIds(service, guild, gone) {
  await service.travel(2000);
  const isHistory = (table, column) =>
    HISTORY_TABLES.includes(table) ||
    (/^(task_facts|insight_days)$/.test(table) && column === 'milestone_id') ||
    (HISTORY_COLUMNS.includes(column) && table !== 'projects');
  return (await rowsOf(service, guild)).flatMap(({ table, row }) =>
    Object.entries(row)
      .filter(
        ([column, value]) =>
          !isHistory(table, column) && gone.some((id) => JSON.stringify(value).includes(id)),
      )
      .map(([column]) => `${table}.${column}`),
  );
}

/** The rows in which the kept tallies differ from a count of the guild's tasks. */
export const wrongTallies = (service, guild) =>
  service.sql(
    `with counted as (
       select project_id, kind, column_id, status::text, in_bin, group_id, count(*),
         count(*) filter (where assigned_user_ids || assigned_role_ids = '{}'), coalesce(sum(effort::numeric), 0)
       from tasks, lateral (
         select 'all', '' union all select 'assignee', unnest(assigned_user_ids)
         union all select 'role', unnest(assigned_role_ids) union all select 'label', unnest(label_ids)::text) g(kind, group_id)
       where guild_id = $1 group by 1, 2, 3, 4, 5, 6),
     kept as (
       select project_id, kind, column_id, status, in_bin, group_id, count, unassigned, effort from task_tallies where guild_id = $1)
     select to_json(differing) as row from ((table counted except table kept) union all (table kept except table counted)) differing`,
    [guild.id],
  );
