import type { ColumnSort } from '../../../../entities/column-sort';
import { plannedStatement, statement } from '../../../platform/database/statement';

export const saveColumnSort = plannedStatement<
  [guildId: string, projectId: string, columnId: string, taskIds: string[], actorId: string | null]
>(`
  insert into column_sorts (guild_id, project_id, column_id, task_ids, remaining, actor_id)
  values ($1, $2, $3, $4::uuid[], cardinality($4::uuid[]), $5)`);

export const dropColumnSort = statement<[guildId: string, projectId: string, columnId: string], object>(`
  delete from column_sorts where guild_id = $1 and project_id = $2 and column_id = $3 returning 1`);

/** Takes the last of the tasks that one of the guild's sorts, or of an actor's, has yet to move. `remaining` is what is left after them. */
export const takeSortStep = statement<
  [guildId: string, most: number, actorId: string | null],
  Omit<ColumnSort, 'guildId'>
>(`
  update column_sorts set remaining = remaining - $2
  where ctid = (
    select ctid from column_sorts where guild_id = $1 and ($3::text is null or actor_id = $3) order by project_id, column_id limit 1)
  returning project_id as "projectId", column_id as "columnId", actor_id as "actorId", remaining,
    task_ids[remaining + 1 : remaining + $2] as "taskIds"`);

export const findGuildsSorting = statement<[], { guildId: string }>(
  'select distinct guild_id as "guildId" from column_sorts',
);
