import type { Instant, Row } from '../../../../entities/columns';
import { Task } from '../../../../entities/task';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';

// For the service's own work: these see every project, and each recipient's access is judged afterwards.

const IS_FOLLOWED = `t.assigned_user_ids || t.assigned_role_ids || t.watcher_ids <> '{}'`;

/** The new tasks that may concern anyone but their maker. One that was edited since counts, as its first state is not known here. */
export const findNewTasksOfNote = plannedStatement<[guildId: string, taskIds: string[]], { id: string }>(`
  select id from tasks t where guild_id = $1 and id = any($2::uuid[])
    and (version > 1 or description like '%@%'
         or not t.assigned_user_ids || t.assigned_role_ids || t.watcher_ids <@ array[creator_id])`);

const FOLLOWED_FIELDS = [
  'id',
  'projectId',
  'version',
  'status',
  'deadline',
  'creatorId',
  'assignedUserIds',
  'assignedRoleIds',
  'watcherIds',
] as const;

export interface FollowedTask extends Pick<Row<Task>, (typeof FOLLOWED_FIELDS)[number]> {
  mutedBy: string[];
  /** By each commenter's id, the `seq` of their first comment. */
  commenters: Record<string, number>;
  /** Its description has an `@`. */
  mayMention: boolean;
}

/** Tasks outside the bin, with what tells who follows them. */
export const findFollowedTasks = plannedStatement<[guildId: string, taskIds: string[]], FollowedTask>(`
  select ${columnsOf(Task, 't', FOLLOWED_FIELDS)}, coalesce(description like '%@%', false) as "mayMention",
    array(select user_id from task_mutes where guild_id = t.guild_id and task_id = t.id) as "mutedBy",
    (select coalesce(json_object_agg(actor_id, seq), '{}') from (
      select actor_id, min(seq) as seq from changes
      where t.comment_count > 0 and guild_id = t.guild_id and task_id = t.id and type = 'comment.created'
        and actor_id is not null
      group by actor_id) first) as commenters
  from tasks t where t.guild_id = $1 and t.id = any($2::uuid[]) and not t.in_bin`);

/** The list of assignees that the task's first edit of it found, if there has been one and the log kept it. */
export const findFirstAssignees = statement<
  [guildId: string, taskId: string, field: string],
  { ids: string[] | null }
>(`
  select f -> 'from' as ids from changes, jsonb_array_elements(fields) f
  where guild_id = $1 and task_id = $2 and type = 'task.updated' and f ->> 'field' = $3 order by seq limit 1`);

/** The unfinished tasks that wait for any of these, with the projects of the unfinished ones that they still wait for. */
export const findWaitingTasks = plannedStatement<
  [guildId: string, blockerIds: string[]],
  { id: string; blockerIds: string[]; stillBlockedIn: string[] }
>(`
  select t.id, array(select id::text from unnest(t.dependency_ids) id where id = any($2::uuid[])) as "blockerIds",
    array(select distinct b.project_id::text from tasks b
          where b.guild_id = t.guild_id and b.id = any(t.dependency_ids) and b.status <> 'DONE' and not b.in_bin)
      as "stillBlockedIn"
  from tasks t
  where t.guild_id = $1 and t.dependency_ids <> '{}' and t.dependency_ids && $2::uuid[] and t.status <> 'DONE'`);

/** All who can be mentioned. Coworkers are among them, so that a call on one is not taken for a member's first name. */
export const findMentionable = statement<[guildId: string], { id: string; name: string }>(`
  select m.id, coalesce(m.nickname, u.name) as name from members m join users u using (id) where m.guild_id = $1
  union all select id::text, name from coworkers where guild_id = $1`);

/** Passes over whoever acted, a cause that the member has been told of, and anyone who is no longer a member. */
export const insertNotifications = statement<[guildId: string, rows: string]>(`
  with news as (
    select x.*, case kind when 'MENTIONED' then coalesce("commentId", "taskId", "documentId") end as record_id
    from json_to_recordset($2) as x(
        id uuid, "userId" text, kind text, key text, batch text, at timestamptz, "actorId" text, particulars jsonb,
        "taskId" uuid, "documentId" uuid, "eventId" uuid, "bookingId" uuid, "commentId" uuid)
      join members m on m.guild_id = $1 and m.id = x."userId"
    order by m.id, key, x.id for key share of m
  ), first_mentions as (
    insert into mentions (guild_id, user_id, record_id)
    select $1, "userId", record_id from news where record_id is not null
    on conflict do nothing returning user_id, record_id
  )
  insert into notifications (guild_id, id, user_id, kind, key, batch, queued, read, at, actor_id, particulars,
                             task_id, document_id, event_id, booking_id, comment_id)
  select $1, id, "userId", kind, key, batch, false, false, at, "actorId", coalesce(particulars, '{}'),
    "taskId", "documentId", "eventId", "bookingId", "commentId"
  from (select distinct on ("userId", key) * from news order by "userId", key, id) earliest
  where "userId" is distinct from "actorId"
    and (record_id is null or ("userId", record_id) in (table first_mentions))
  on conflict (guild_id, user_id, key) do nothing`);

/** Returns each member and batch for which no message has been queued before. */
export const claimMessages = plannedStatement<
  [guildId: string, batches: string[]],
  { userId: string; batch: string; hasAddress: boolean }
>(`
  with claimed as (
    update notifications set queued = true where guild_id = $1 and batch = any($2) and not queued
    returning id, user_id, batch
  )
  select user_id as "userId", batch, u.email is not null as "hasAddress"
  from claimed join users u on u.id = user_id and not u.disabled
  group by user_id, batch, u.email order by min(claimed.id::text)`);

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
