create table "former_members" (
  "guild_id" text not null,
  "id" text not null,
  "name" text not null,
  constraint "former_members_pkey" primary key ("guild_id", "id")
);

create table "insight_days" (
  "guild_id" text not null,
  "project_id" uuid not null,
  "day" int not null,
  "milestone_id" uuid not null,
  "todo" int not null,
  "in_progress" int not null,
  "done" int not null,
  "created" int not null,
  "completed" int not null,
  "open_effort" numeric not null,
  "cycle_times" bytea not null,
  "lead_times" bytea not null,
  constraint "insight_days_pkey" primary key ("guild_id", "project_id", "day", "milestone_id")
);

create table "saved_views" (
  "guild_id" text not null,
  "id" uuid not null,
  "name" text not null,
  "owner_id" text null,
  "project_id" uuid null,
  "filter" jsonb not null,
  "order_by" text not null,
  "direction" text not null,
  "layout" text not null,
  "creator_id" text not null,
  "created_at" timestamptz(3) not null,
  constraint "saved_views_pkey" primary key ("guild_id", "id")
);
create index "saved_views_guild_id_project_id_index" on "saved_views" ("guild_id", "project_id");
create index "saved_views_guild_id_owner_id_index" on "saved_views" ("guild_id", "owner_id");

create table "task_facts" (
  "guild_id" text not null,
  "project_id" uuid not null,
  "id" uuid not null,
  "todo" int not null,
  "in_progress" int not null,
  "done" int not null,
  "created" int not null,
  "completed" int not null,
  "open_effort" numeric not null,
  "cycle_times" bytea not null,
  "lead_times" bytea not null,
  "at" timestamptz(3) not null,
  "milestone_id" uuid null,
  "summed" boolean not null,
  constraint "task_facts_pkey" primary key ("guild_id", "project_id", "id")
);
create index "task_facts_unsummed_index" on task_facts (guild_id, project_id) where not summed;

alter table "former_members" add constraint "former_members_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "insight_days" add constraint "insight_days_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "saved_views" add constraint "saved_views_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "saved_views" add constraint "saved_views_owner_id_foreign" foreign key ("guild_id", "owner_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "saved_views" add constraint "saved_views_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "task_facts" add constraint "task_facts_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

create index "changes_time_index" on changes (guild_id, at);

alter table "tasks" add column "external_id" text null, add column "started_at" timestamptz(3) null, add column "repeated_at" timestamptz(3) null, add column "parent_id" uuid null;
create index "tasks_parent_index" on tasks (guild_id, parent_id) where parent_id is not null;
create index "tasks_completed_index" on tasks (guild_id, coalesce(completed_at, '-infinity'), number);
create unique index "tasks_external_id_unique" on tasks (guild_id, external_id) where external_id is not null;

-- Later migrations alter these tables in the same transaction, which checks that are still pending would forbid.
set constraints all immediate;

-- Those who have already left keep their account's name.
insert into former_members (guild_id, id, name)
select guild_id, id, name
from (
  select guild_id, creator_id as id from tasks
  union select guild_id, author_id from comments
  union select guild_id, creator_id from documents
  union select guild_id, creator_id from tickets
  union select guild_id, actor_id from changes
) writers
join users using (id)
where not exists (select from members m where m.guild_id = writers.guild_id and m.id = writers.id);

-- All of a task that the insights depend on.
create type task_state as (project_id uuid, milestone_id uuid, status task_status, in_bin boolean, effort float8);

create function task_state_of(t tasks) returns task_state language sql immutable
as $$ select t.project_id, t.milestone_id, t.status, t.in_bin, t.effort $$;

create function packed_seconds(span interval) returns bytea language sql immutable
as $$
  select case when span is null then ''::bytea
              else int4send(least(greatest(extract(epoch from span), 0), 2147483647)::int) end
$$;

-- Writes the facts of one step. Before a task is made, and after it is deleted, its state is null.
create function note_task_step(
  guild text, moment timestamptz, was task_state, becomes task_state, begun timestamptz, started timestamptz
) returns void language plpgsql as $$
declare
  completes boolean := becomes.status = 'DONE' and was.status <> 'DONE' and not becomes.in_bin;
begin
  insert into task_facts (guild_id, project_id, id, at, milestone_id, summed, todo, in_progress, done, open_effort,
                          created, completed, cycle_times, lead_times)
  select guild, project_id, gen_random_uuid(), moment, milestone_id, false,
    coalesce(sum(sign) filter (where not in_bin and status = 'TODO'), 0),
    coalesce(sum(sign) filter (where not in_bin and status = 'IN_PROGRESS'), 0),
    coalesce(sum(sign) filter (where not in_bin and status = 'DONE'), 0),
    coalesce(sum(sign * effort::numeric) filter (where not in_bin and status <> 'DONE'), 0),
    count(*) filter (where sign = 1 and was.project_id is null),
    count(*) filter (where sign = 1 and completes),
    packed_seconds(max(moment - started) filter (where sign = 1 and completes)),
    packed_seconds(max(moment - begun) filter (where sign = 1 and completes))
  from (select -1 as sign, (was).* union all select 1, (becomes).*) sides
  where project_id is not null
  group by project_id, milestone_id;
end $$;

-- A task that is inserted with a past, as from an import, goes through the steps that its dates tell of.
create function note_task() returns trigger language plpgsql as $$
declare
  present task_state := task_state_of(new);
  was task_state;
  becomes task_state := present;
  begun timestamptz := coalesce(new.repeated_at, new.created_at);
begin
  if tg_op = 'UPDATE' then
    was := task_state_of(old);
  else
    becomes.status := 'TODO';
    becomes.in_bin := false;
    perform note_task_step(new.guild_id, new.created_at, null, becomes, null, null);
    was := becomes;
    if new.started_at is not null then
      becomes.status := 'IN_PROGRESS';
      perform note_task_step(new.guild_id, new.started_at, was, becomes, null, null);
      was := becomes;
    end if;
    if new.status = 'DONE' then
      becomes.status := 'DONE';
      perform note_task_step(new.guild_id, coalesce(new.completed_at, new.updated_at), was, becomes, begun, new.started_at);
      was := becomes;
    end if;
  end if;
  if was is distinct from present then
    perform note_task_step(new.guild_id, new.updated_at, was, present, begun, new.started_at);
  end if;
  return null;
end $$;

-- The facts of the tasks that exist, from their history. It is read backwards from each task's present state, so that
-- the sums come out right although some changes, such as those of a whole column, left no entry.
do $$
declare
  t tasks;
  entry record;
  state task_state;
  states task_state[];
  moments timestamptz[];
  by_service boolean[];
  logged_status task_status;
  was task_state;
  started timestamptz;
  repeated timestamptz;
begin
  for t in select * from tasks loop
    state := task_state_of(t);
    states := '{}';
    moments := '{}';
    by_service := '{}';
    logged_status := null;
    for entry in
      select c.at, c.actor_id is null as by_service, f.*
      from changes c, lateral (
        select jsonb_object_agg(field ->> 'field', field -> 'from') as was,
               max(field ->> 'to') filter (where field ->> 'field' = 'status')::task_status as status
        from jsonb_array_elements(c.fields) field
        where field ->> 'field' in ('projectId', 'milestoneId', 'status', 'inBin', 'effort') and field -> 'withheld' is null
      ) f
      where c.guild_id = t.guild_id and c.task_id = t.id and c.type = 'task.updated' and f.was is not null
      order by c.seq desc
    loop
      -- It was completed later than this entry, and without one.
      if logged_status is null and state.status = 'DONE' and t.completed_at > entry.at
         and entry.status is distinct from 'DONE' then
        states := state || states;
        moments := t.completed_at || moments;
        by_service := false || by_service;
        state.status := coalesce(entry.status, 'TODO');
      end if;
      logged_status := coalesce(logged_status, entry.status);
      states := state || states;
      moments := entry.at || moments;
      by_service := entry.by_service || by_service;
      if entry.was ? 'projectId' then state.project_id := entry.was ->> 'projectId'; end if;
      if entry.was ? 'milestoneId' then state.milestone_id := entry.was ->> 'milestoneId'; end if;
      if entry.was ? 'status' then state.status := entry.was ->> 'status'; end if;
      if entry.was ? 'inBin' then state.in_bin := entry.was ->> 'inBin'; end if;
      if entry.was ? 'effort' then state.effort := entry.was ->> 'effort'; end if;
    end loop;

    -- One that began further along begins with a step from To do.
    if state.status <> 'TODO' then
      states := state || states;
      moments := case when state.status = 'DONE' and logged_status is null then coalesce(t.completed_at, t.created_at)
                      else t.created_at end || moments;
      by_service := false || by_service;
      state.status := 'TODO';
    end if;
    perform note_task_step(t.guild_id, t.created_at, null, state, null, null);

    started := null;
    repeated := null;
    for step in 1 .. cardinality(states) loop
      was := state;
      state := states[step];
      if by_service[step] and was.status = 'DONE' and state.status = 'TODO' then
        repeated := moments[step];
        started := null;
      elsif state.status = 'IN_PROGRESS' then
        started := coalesce(started, moments[step]);
      end if;
      perform note_task_step(t.guild_id, moments[step], was, state, coalesce(repeated, t.created_at), started);
    end loop;
    if coalesce(started, repeated) is not null then
      update tasks set started_at = started, repeated_at = repeated where guild_id = t.guild_id and id = t.id;
    end if;
  end loop;
end $$;

delete from task_facts f where not exists (select from projects p where p.guild_id = f.guild_id and p.id = f.project_id);

create trigger note_task after insert or update of project_id, milestone_id, status, in_bin, effort on tasks
  for each row execute function note_task();
