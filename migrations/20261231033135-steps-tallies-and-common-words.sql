create table "column_sorts" (
  "guild_id" text not null,
  "project_id" uuid not null,
  "column_id" uuid not null,
  "task_ids" uuid[] not null,
  "remaining" int not null,
  "actor_id" text null,
  constraint "column_sorts_pkey" primary key ("guild_id", "project_id", "column_id")
);

create table "task_tallies" (
  "guild_id" text not null,
  "project_id" uuid not null,
  "kind" text not null,
  "column_id" uuid not null,
  "status" text not null,
  "in_bin" boolean not null,
  "group_id" text not null,
  "count" int not null,
  "unassigned" int not null,
  "effort" numeric not null,
  constraint "task_tallies_pkey" primary key ("guild_id", "project_id", "kind", "column_id", "status", "in_bin", "group_id")
);

alter table "column_sorts" add constraint "column_sorts_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "column_sorts" add constraint "column_sorts_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "task_tallies" add constraint "task_tallies_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

-- Earlier migrations in the same transaction may have left checks pending, which would forbid new indexes.
set constraints all immediate;

drop index "search_entries_terms_index";

create index "search_entries_shortest_index" on search_entries ((guild_id || type), length(terms), id desc);
create index "search_entries_documents_index" on search_entries using gin (terms) with (gin_pending_list_limit = 128) where type = 'DOCUMENT';
create index "search_entries_comments_index" on search_entries using gin (terms) with (gin_pending_list_limit = 128) where type = 'COMMENT';
create index "search_entries_tasks_index" on search_entries using gin (terms) with (gin_pending_list_limit = 128) where type = 'TASK';
create index "search_entries_task_titles_index" on search_entries using gin (title_terms) with (gin_pending_list_limit = 128) where type = 'TASK';

-- The entries of one type that match `anywhere`, and those whose title matches `in_title`. Either may be null.
-- It is planned for its type each time, since each has an index of its own.
create function search_entries_with(guild text, kind text, anywhere tsquery, in_title tsquery) returns setof search_entries
language plpgsql stable rows 10 set enable_seqscan = off set plan_cache_mode = force_custom_plan as $$
begin
  if anywhere is not null then
    return query select * from search_entries where type = kind and terms @@ anywhere and guild_id is not distinct from guild;
  end if;
  if in_title is not null then
    return query select * from search_entries where type = kind and title_terms @@ in_title and guild_id is not distinct from guild;
  end if;
end $$;

-- Whether more than `most` entries of a type match. It stops there.
create function search_is_common(guild text, kind text, wanted tsquery, most int) returns boolean
language plpgsql stable strict set enable_seqscan = off set plan_cache_mode = force_custom_plan as $$
begin
  return exists (
    select from search_entries where type = kind and terms @@ wanted and guild_id is not distinct from guild offset most);
end $$;

drop function search_hits, search_is_common(text, text, int);

-- All of a task that the tallies depend on.
create type tallied_task as (
  guild_id text, project_id uuid, column_id uuid, status task_status, in_bin boolean, effort float8,
  user_ids text[], role_ids text[], label_ids uuid[]);

create function tally(gone tallied_task[], come tallied_task[]) returns void
language plpgsql set plan_cache_mode = force_generic_plan as $$
declare
  emptied tid[];
begin
  with moved as (
    insert into task_tallies as kept (guild_id, project_id, kind, column_id, status, in_bin, group_id, count, unassigned, effort)
    select guild_id, project_id, kind, column_id, status, in_bin, group_id,
      sum(sign), sum(sign * (user_ids = '{}' and role_ids = '{}')::int), coalesce(sum(sign * effort::numeric), 0)
    from (select -1 as sign, * from unnest(gone) union all select 1, * from unnest(come)) t, lateral (
      select 'all', '' union all select 'assignee', unnest(user_ids) union all select 'role', unnest(role_ids)
      union all select 'label', unnest(label_ids)::text) as groups(kind, group_id)
    group by guild_id, project_id, kind, column_id, status, in_bin, group_id
    on conflict on constraint task_tallies_pkey do update set
      count = kept.count + excluded.count, unassigned = kept.unassigned + excluded.unassigned, effort = kept.effort + excluded.effort
    returning ctid, count)
  select array_agg(ctid) into emptied from moved where count <= 0;
  if emptied is not null then delete from task_tallies where ctid = any(emptied); end if;
end $$;

-- Once for each statement, so that one which changes many tasks writes each tally once.
create function tally_tasks() returns trigger language plpgsql as $$
declare
  gone tallied_task[] := '{}';
  come tallied_task[] := '{}';
begin
  if tg_op <> 'INSERT' then
    gone := array(select (guild_id, project_id, column_id, status, in_bin, effort, assigned_user_ids, assigned_role_ids, label_ids)::tallied_task from old_tasks);
  end if;
  if tg_op <> 'DELETE' then
    come := array(select (guild_id, project_id, column_id, status, in_bin, effort, assigned_user_ids, assigned_role_ids, label_ids)::tallied_task from new_tasks);
  end if;
  if gone <> come then perform tally(gone, come); end if;
  return null;
end $$;

create trigger tally_inserted after insert on tasks referencing new table as new_tasks
  for each statement execute function tally_tasks();
create trigger tally_updated after update on tasks referencing old table as old_tasks new table as new_tasks
  for each statement execute function tally_tasks();
create trigger tally_deleted after delete on tasks referencing old table as old_tasks
  for each statement execute function tally_tasks();

select count(tally('{}', tasks)) from (
  select array_agg((guild_id, project_id, column_id, status, in_bin, effort, assigned_user_ids, assigned_role_ids, label_ids)::tallied_task) as tasks
  from tasks group by guild_id, project_id) projects;
