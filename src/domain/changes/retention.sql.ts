import type { Instant } from '../../../entities/columns';
import { plannedStatement, statement } from '../../platform/database/statement';

// Statements that thin a guild's log out. They are the service's own work, and return nothing to any caller.

export const findDispatchedThrough = statement<[guildId: string], { seq: number }>(`
  select dispatched_through as seq from dispatch_marks where guild_id = $1`);

/** An entry still tells who changed which field, and when. */
const WITHHOLD = `
  title = null,
  fields = (select coalesce(jsonb_agg(jsonb_build_object('field', f -> 'field', 'withheld', true)), '[]')
            from jsonb_array_elements(fields) f)`;

export const withholdRecords = plannedStatement<[guildId: string, ids: string[], through: number]>(`
  update changes set ${WITHHOLD} where guild_id = $1 and seq <= $3 and task_id is null and entity_id = any($2)`);

export const withholdProjects = plannedStatement<[guildId: string, ids: string[]]>(`
  update changes set ${WITHHOLD} where guild_id = $1 and task_id is null and project_id = any($2)`);

/** The history of a task that has left a project names that project, its columns and its milestones. */
export const withholdLabels = plannedStatement<[guildId: string, projectIds: string[]]>(`
  update changes set fields = (
    select jsonb_agg(f
      - case when split_part(f ->> 'fromSeenBy', ' ', 2) = any($2::uuid[]::text[]) then 'fromLabel' else '' end
      - case when split_part(f ->> 'toSeenBy', ' ', 2) = any($2::uuid[]::text[]) then 'toLabel' else '' end order by n)
    from jsonb_array_elements(fields) with ordinality as each(f, n))
  where guild_id = $1 and fields <> '[]'
    and (project_id = any($2::uuid[]) or previous_project_id = any($2::uuid[]))`);

/** What pruning had kept only for the tasks' sake is deleted. */
export const withholdHistories = plannedStatement<[guildId: string, taskIds: string[]]>(`
  with mark as (select pruned_through from guild_counters where guild_id = $1),
  dropped as (
    delete from changes where guild_id = $1 and task_id = any($2) and seq <= (select * from mark)
  )
  update changes set ${WITHHOLD} where guild_id = $1 and task_id = any($2) and seq > (select * from mark)`);

/** Entries are in order of time, so each guild's first unpruned one decides. */
export const findGuildsToPrune = statement<[before: Instant], { guildId: string }>(`
  select c.guild_id as "guildId" from guild_counters c,
    lateral (select at from changes h where h.guild_id = c.guild_id and h.seq > c.pruned_through
             order by h.seq limit 1) oldest
  where oldest.at < $1`);

/** Moves the mark over the next old, dispatched entries, and deletes those that are no live task's history. */
export const pruneChanges = plannedStatement<
  [guildId: string, prunedThrough: number, before: Instant, limit: number],
  { prunedThrough: number }
>(`
  with next as (
    select seq, at < $3 and seq <= (select dispatched_through from dispatch_marks where guild_id = $1) as due
    from changes where guild_id = $1 and seq > $2 order by seq limit $4
  ),
  mark as (select coalesce(min(seq) filter (where not due) - 1, max(seq), $2) as seq from next),
  dropped as (
    delete from changes h where h.guild_id = $1 and h.seq > $2 and h.seq <= (select seq from mark)
      and (select t.id from tasks t where t.guild_id = h.guild_id and t.id = h.task_id) is null
  )
  update guild_counters set pruned_through = (select seq from mark) where guild_id = $1
  returning pruned_through as "prunedThrough"`);
