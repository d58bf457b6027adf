import type { Instant } from '../../../../entities/columns';
import type { Sql } from '../../../platform/database/database';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { overlaps } from './task-filter.sql';

// Statements that follow or drop the ids which tasks hold. They run under the guild's lock, over all its projects.

const dropFrom = (column: string, type: 'uuid' | 'text') =>
  plannedStatement<[guildId: string, ids: string[]]>(`
    update tasks t set ${column} = array(select id from unnest(t.${column}) id where id <> all($2::${type}[]))
    where t.guild_id = $1 and ${overlaps(`t.${column}`, `$2::${type}[]`)}`);

const dropDependencies = dropFrom('dependency_ids', 'uuid');
export const dropAssignedUsers = dropFrom('assigned_user_ids', 'text');
export const dropAssignedRoles = dropFrom('assigned_role_ids', 'text');
export const dropWatchers = dropFrom('watcher_ids', 'text');

/** Takes a label off so many tasks at most. Returns a row for each. */
export const dropLabelFromSome = plannedStatement<[guildId: string, labelId: string, most: number], object>(`
  with carriers as materialized (
    select ctid from tasks t where t.guild_id = $1 and ${overlaps('t.label_ids', 'array[$2::uuid]')})
  update tasks set label_ids = array_remove(label_ids, $2::uuid)
  where ctid = any(array(select ctid from carriers limit $3)) returning 1`);

const dropParents = plannedStatement<[guildId: string, ids: string[]]>(`
  update tasks set parent_id = null where guild_id = $1 and parent_id = any($2)`);

/** For tasks that are deleted: nothing waits for them any more, and their children stand alone. */
export async function dropLinksTo(sql: Sql, guildId: string, taskIds: string[]): Promise<void> {
  await dropDependencies(sql, guildId, taskIds);
  await dropParents(sql, guildId, taskIds);
}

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

/** The task and its ancestors. */
export const findLineage = statement<[guildId: string, taskId: string], { id: string }>(`
  with recursive line(id) as (
    select $2::uuid
    union
    select (select parent_id from tasks t where t.guild_id = $1 and t.id = line.id) from line
  )
  select id from line where id is not null`);

/** How many levels the task and its descendants make. */
export const findLevelsFrom = statement<[guildId: string, taskId: string], { levels: number }>(`
  with recursive family(id, level) as (
    select $2::uuid, 1
    union all
    select child.id, level + 1 from family,
      lateral (select id from tasks where guild_id = $1 and parent_id = family.id offset 0) child
  )
  select max(level) as levels from family`);

export const findExternalIds = statement<[guildId: string, externalIds: string[]], { externalId: string }>(`
  select t.external_id as "externalId" from unnest($2::text[]) as wanted(id),
    lateral (select external_id from tasks where guild_id = $1 and external_id = wanted.id limit 1) t`);

/** What loading these tasks whole would take. */
export const measureText = plannedStatement<[guildId: string, ids: string[]], { bytes: number }>(`
  select coalesce(sum(coalesce(octet_length(description), 0) + octet_length(subtasks::text)), 0) as bytes
  from tasks where guild_id = $1 and id = any($2)`);

export const findPlainDeadlines = statement<[guildId: string], { deadline: string }>(`
  select distinct deadline from tasks where guild_id = $1 and length(deadline) = 10`);

export const setDueTimes = plannedStatement<[guildId: string, deadlines: string[], dueAts: Instant[]]>(`
  update tasks t set due_at = x.due_at, repeats_at = case when t.repeats_at is not null then x.due_at end
  from unnest($2::text[], $3::timestamptz[]) as x(deadline, due_at)
  where t.guild_id = $1 and t.deadline = x.deadline`);
