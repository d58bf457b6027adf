import type { Instant, Row } from '../../../../entities/columns';
import { Task } from '../../../../entities/task';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';

// For the service's own work: these see every project, and each recipient's access is judged afterwards.

const IS_FOLLOWED = `t.assigned_user_ids || t.assigned_role_ids || t.watcher_ids <> '{}'`;

/** Those of the tasks that have an assignee or a watcher. */
export const findFollowedTasks = plannedStatement<[guildId: string, taskIds: string[]], Row<Task>>(`
  select ${columnsOf(Task, 't')} from tasks t where t.guild_id = $1 and t.id = any($2::uuid[]) and ${IS_FOLLOWED}`);

/**
 * Unfinished tasks that someone follows, that fall due in the span and whose people have not been reminded. One that
 * was changed after its deadline needs no reminder. `offset 0` keeps it to one range of the index for each guild.
 */
export const findTasksToRemindOf = plannedStatement<
  [from: Instant, to: Instant],
  { guildId: string; taskIds: string[] }
>(`
  select g.id as "guildId", array_agg(due.id::text) as "taskIds"
  from guilds g cross join lateral (
    select t.id from tasks t
    where t.guild_id = g.id and coalesce(t.due_at, 'infinity') between $1 and $2
      and t.status <> 'DONE' and not t.in_bin and t.updated_at < t.due_at
      and ${IS_FOLLOWED}
      and not exists (
        select from deadline_reminders r where r.guild_id = t.guild_id and r.task_id = t.id and r.deadline = t.deadline)
    offset 0
  ) due
  where g.deleted_at is null
  group by g.id`);

/** Returns the tasks that no other node has claimed for this deadline. */
export const claimReminders = statement<
  [guildId: string, taskIds: string[], to: Instant],
  { taskId: string }
>(`
  insert into deadline_reminders as r (guild_id, task_id, deadline)
  select guild_id, id, deadline from tasks where guild_id = $1 and id = any($2::uuid[]) and due_at <= $3
  order by id for key share
  on conflict (guild_id, task_id) do update set deadline = excluded.deadline where r.deadline <> excluded.deadline
  returning task_id as "taskId"`);
