import type { Instant } from '../../../../entities/columns';
import type { Sql } from '../../../platform/database/database';
import { plannedStatement } from '../../../platform/database/statement';
import type { GuildRef } from '../../kernel/refs';
import { instant } from '../../kernel/select-list';

// The trigger `note_task` writes a fact for each step of a task. These statements keep the facts and their daily sums.

/** A deleted row cannot tell the trigger the time, so this comes before the deletion. */
export const noteRemovals = plannedStatement<[guildId: string, taskIds: string[], now: Instant]>(`
  select note_task_step(guild_id, $3, task_state_of(t), null, null, null)
  from tasks t where guild_id = $1 and id = any($2)`);

export const findGuildsWithNewFacts = plannedStatement<[], GuildRef>(`
  select distinct guild_id as "guildId" from task_facts join guild_counters using (guild_id) where not summed`);

export const findNewFacts = plannedStatement<
  [guildId: string, limit: number],
  { projectId: string; id: string; at: Instant }
>(`
  select project_id as "projectId", id, ${instant('at')} as at from task_facts where guild_id = $1 and not summed limit $2`);

export const addToDays = plannedStatement<
  [guildId: string, projectIds: string[], ids: string[], days: number[]]
>(`
  with facts as (
    update task_facts f set summed = true from unnest($2::uuid[], $3::uuid[], $4::int[]) as x(project_id, id, day)
    where f.guild_id = $1 and f.project_id = x.project_id and f.id = x.id
    returning f.*, x.day
  )
  insert into insight_days as d (guild_id, project_id, day, milestone_id, todo, in_progress, done, created, completed,
                                 open_effort, cycle_times, lead_times)
  select $1, project_id, day, coalesce(milestone_id, '00000000-0000-0000-0000-000000000000'),
    sum(todo), sum(in_progress), sum(done), sum(created), sum(completed), sum(open_effort),
    string_agg(cycle_times, ''), string_agg(lead_times, '')
  from facts group by project_id, day, milestone_id
  on conflict (guild_id, project_id, day, milestone_id) do update set
    todo = d.todo + excluded.todo, in_progress = d.in_progress + excluded.in_progress, done = d.done + excluded.done,
    created = d.created + excluded.created, completed = d.completed + excluded.completed,
    open_effort = d.open_effort + excluded.open_effort,
    cycle_times = d.cycle_times || excluded.cycle_times, lead_times = d.lead_times || excluded.lead_times`);

const FORGOTTEN_AT_A_TIME = 50_000;

const forgetSome = plannedStatement<[guildId: string], { count: number }>(`
  with dropped as (delete from insight_days where guild_id = $1),
  facts as (
    update task_facts set summed = false
    where ctid = any(array(select ctid from task_facts where guild_id = $1 and summed limit ${FORGOTTEN_AT_A_TIME}))
    returning 1
  )
  select count(*) from facts`);

/** For a new zone, in which the days begin at other moments. */
export async function forgetDays(sql: Sql, guildId: string): Promise<void> {
  while ((await forgetSome(sql, guildId))[0]?.count === FORGOTTEN_AT_A_TIME);
}

export const dropFacts = plannedStatement<
  [guildId: string, projectId: string, limit: number],
  { count: number }
>(`
  with days as (delete from insight_days where guild_id = $1 and project_id = $2),
  facts as (
    delete from task_facts
    where ctid = any(array(select ctid from task_facts where guild_id = $1 and project_id = $2 limit $3))
    returning 1
  )
  select count(*) from facts`);
