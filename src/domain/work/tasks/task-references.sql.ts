import type { Instant } from '../../../../entities/columns';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { overlaps } from './task-filter.sql';

// Statements that follow or drop the ids which tasks hold. They run under the guild's lock, over all its projects.

const dropFrom = (column: string, type: 'uuid' | 'text') =>
  plannedStatement<[guildId: string, ids: string[]]>(`
    update tasks t set ${column} = array(select id from unnest(t.${column}) id where id <> all($2::${type}[]))
    where t.guild_id = $1 and ${overlaps(column, `$2::${type}[]`)}`);

export const dropLabels = dropFrom('label_ids', 'uuid');
export const dropDependencies = dropFrom('dependency_ids', 'uuid');
export const dropAssignedUsers = dropFrom('assigned_user_ids', 'text');
export const dropAssignedRoles = dropFrom('assigned_role_ids', 'text');
export const dropWatchers = dropFrom('watcher_ids', 'text');

export const dropMilestone = statement<[guildId: string, milestoneId: string]>(`
  update tasks set milestone_id = null where guild_id = $1 and milestone_id = $2`);

/** Returns a row if following dependencies from any of `startIds` leads to the task. */
export const findPathToTask = statement<[guildId: string, startIds: string[], taskId: string], object>(`
  with recursive reached(id) as (
    select unnest($2::uuid[])
    union
    select unnest((select t.dependency_ids from tasks t where t.guild_id = $1 and t.id = reached.id)) from reached
  )
  select 1 from reached where id = $3 limit 1`);

export const findPlainDeadlines = statement<[guildId: string], { deadline: string }>(`
  select distinct deadline from tasks where guild_id = $1 and length(deadline) = 10`);

export const setDueTimes = plannedStatement<[guildId: string, deadlines: string[], dueAts: Instant[]]>(`
  update tasks t set due_at = x.due_at, repeats_at = case when t.repeats_at is not null then x.due_at end
  from unnest($2::text[], $3::timestamptz[]) as x(deadline, due_at)
  where t.guild_id = $1 and t.deadline = x.deadline`);
