create type "task_priority" as enum ('LOW', 'NORMAL', 'HIGH', 'URGENT');
create type "task_status" as enum ('TODO', 'IN_PROGRESS', 'DONE');
create table "changes" (
  "guild_id" text not null,
  "seq" bigint not null,
  "type" text not null,
  "entity_id" text not null,
  "title" text null,
  "project_id" uuid null,
  "previous_project_id" uuid null,
  "task_id" uuid null,
  "actor_id" text null,
  "at" timestamptz(3) not null,
  "fields" jsonb not null,
  "audience" text[] not null,
  constraint "changes_pkey" primary key ("guild_id", "seq")
);
create index "changes_history_index" on changes (guild_id, task_id, seq) where task_id is not null;

create table "comments" (
  "guild_id" text not null,
  "id" uuid not null,
  "task_id" uuid not null,
  "text" text not null,
  "author_id" text not null,
  "by_ai" boolean not null,
  "created_at" timestamptz(3) not null,
  "edited_at" timestamptz(3) null,
  constraint "comments_pkey" primary key ("guild_id", "id")
);
alter table "comments" add constraint "comments_guild_id_task_id_created_at_unique" unique ("guild_id", "task_id", "created_at");

create table "credentials" (
  "id" uuid not null,
  "kind" text not null,
  "hash" text null,
  "user_id" text not null,
  "name" text not null,
  "scopes" text[] not null,
  "guild_id" text null,
  "parent_id" uuid null,
  "expires_at" timestamptz(3) null,
  "created_at" timestamptz(3) not null,
  constraint "credentials_pkey" primary key ("id")
);
alter table "credentials" add constraint "credentials_hash_unique" unique ("hash");
create index "credentials_user_id_index" on "credentials" ("user_id");
create index "credentials_guild_id_index" on "credentials" ("guild_id");
create index "credentials_parent_id_index" on "credentials" ("parent_id");
create index "credentials_expires_at_index" on "credentials" ("expires_at");

create table "credential_usage" (
  "credential_id" uuid not null,
  "hour" text not null,
  "hourly" bigint not null,
  "month" text not null,
  "monthly" bigint not null,
  constraint "credential_usage_pkey" primary key ("credential_id")
);

create table "dispatch_marks" (
  "guild_id" text not null,
  "dispatched_through" bigint not null,
  constraint "dispatch_marks_pkey" primary key ("guild_id")
);

create table "grants" (
  "guild_id" text not null,
  "id" uuid not null,
  "subject_kind" text not null,
  "subject_id" text not null,
  "project_id" uuid null,
  "permissions" text[] not null,
  constraint "grants_pkey" primary key ("guild_id", "id")
);
create index "grants_guild_id_subject_kind_subject_id_index" on "grants" ("guild_id", "subject_kind", "subject_id");

create table "guilds" (
  "id" text not null,
  "name" text not null,
  "owner_id" text not null,
  "created_at" timestamptz(3) not null,
  "language" text not null,
  "timezone" text not null,
  "date_format" text not null,
  "week_start_day" text not null,
  "user_languages" boolean not null,
  "user_timezones" boolean not null,
  "default_assignee" text not null,
  "auto_labeling_enabled" boolean not null,
  "auto_priority" boolean not null,
  "task_cleanup_policy" int null,
  "private_responses" boolean not null,
  "private_messages_enabled" boolean not null,
  "error_reporting" boolean not null,
  "log_level" text not null,
  "logging_webhook_url" text null,
  "code_host_key" text null,
  constraint "guilds_pkey" primary key ("id")
);
alter table "guilds" add constraint "guilds_code_host_key_unique" unique ("code_host_key");

create table "guild_counters" (
  "guild_id" text not null,
  "epoch" text not null,
  "counter" bigint not null,
  "access_version" bigint not null,
  "pruned_through" bigint not null,
  "last_task_number" int not null,
  constraint "guild_counters_pkey" primary key ("guild_id")
);

create table "idempotency_keys" (
  "caller" text not null,
  "key" text not null,
  "fingerprint" text not null,
  "guild_id" text null,
  "outcome" jsonb null,
  "answer" text null,
  "expires_at" timestamptz(3) not null,
  constraint "idempotency_keys_pkey" primary key ("caller", "key")
);
create index "idempotency_keys_guild_id_index" on "idempotency_keys" ("guild_id");
create index "idempotency_keys_expires_at_index" on "idempotency_keys" ("expires_at");

create table "instance" (
  "id" int not null,
  "signing_key" text not null,
  constraint "instance_pkey" primary key ("id")
);

create table "labels" (
  "guild_id" text not null,
  "id" uuid not null,
  "name" text not null,
  "color" text null,
  "description" text null,
  constraint "labels_pkey" primary key ("guild_id", "id")
);

create table "members" (
  "guild_id" text not null,
  "id" text not null,
  "nickname" text null,
  "role_ids" text[] not null,
  "team_ids" text[] not null,
  "seat" text not null,
  "bookable" boolean not null,
  "timezone" text null,
  "language" text null,
  "created_at" timestamptz(3) not null,
  constraint "members_pkey" primary key ("guild_id", "id")
);
create index "members_id_index" on "members" ("id");

create table "milestones" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid not null,
  "name" text not null,
  "due_date" text not null,
  constraint "milestones_pkey" primary key ("guild_id", "id")
);
create index "milestones_guild_id_project_id_id_index" on "milestones" ("guild_id", "project_id", "id");

create table "passwords" (
  "user_id" text not null,
  "hash" text not null,
  constraint "passwords_pkey" primary key ("user_id")
);

create table "projects" (
  "guild_id" text not null,
  "id" uuid not null,
  "name" text not null,
  "is_default" boolean not null,
  "is_personal" boolean not null,
  "creator_id" text not null,
  "manager_id" text null,
  "logging_webhook_url" text null,
  "columns" jsonb not null,
  "in_bin" boolean not null,
  "delete_at" timestamptz(3) null,
  "purging" boolean not null,
  "created_at" timestamptz(3) not null,
  constraint "projects_pkey" primary key ("guild_id", "id")
);
create index "projects_purge_index" on projects (delete_at) where delete_at is not null;

create table "roles" (
  "guild_id" text not null,
  "id" text not null,
  "name" text not null,
  "platform_permissions" text not null,
  constraint "roles_pkey" primary key ("guild_id", "id")
);

create table "sign_in_links" (
  "hash" text not null,
  "user_id" text not null,
  "expires_at" timestamptz(3) not null,
  constraint "sign_in_links_pkey" primary key ("hash")
);
create index "sign_in_links_user_id_index" on "sign_in_links" ("user_id");
create index "sign_in_links_expires_at_index" on "sign_in_links" ("expires_at");

create table "tasks" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid not null,
  "number" int not null,
  "version" int not null,
  "text" text not null,
  "description" text null,
  "priority" "task_priority" not null,
  "effort" double precision null,
  "subtasks" jsonb not null,
  "status" "task_status" not null,
  "column_id" uuid not null,
  "column_rank" int not null,
  "position" text collate "C" not null,
  "completed_at" timestamptz(3) null,
  "deadline" text null,
  "due_at" timestamptz(3) null,
  "repeat_days_interval" int null,
  "repeat_at_day_of_month" int null,
  "repeat_end_date" text null,
  "assigned_user_ids" text[] not null,
  "assigned_role_ids" text[] not null,
  "watcher_ids" text[] not null,
  "label_ids" uuid[] not null,
  "dependency_ids" uuid[] not null,
  "milestone_id" uuid null,
  "comment_count" int not null,
  "in_bin" boolean not null,
  "delete_at" timestamptz(3) null,
  "creator_id" text not null,
  "created_at" timestamptz(3) not null,
  "updated_at" timestamptz(3) not null,
  constraint "tasks_pkey" primary key ("guild_id", "id")
);
create index "tasks_dependency_ids_index" on tasks using gin (dependency_ids) with (fastupdate = off) where dependency_ids <> '{}';
create index "tasks_watcher_ids_index" on tasks using gin (watcher_ids) with (fastupdate = off) where watcher_ids <> '{}';
create index "tasks_assigned_role_ids_index" on tasks using gin (assigned_role_ids) with (fastupdate = off) where assigned_role_ids <> '{}';
create index "tasks_assigned_user_ids_index" on tasks using gin (assigned_user_ids) with (fastupdate = off) where assigned_user_ids <> '{}';
create index "tasks_label_ids_index" on tasks using gin (label_ids) with (fastupdate = off) where label_ids <> '{}';
create index "tasks_bin_index" on tasks (guild_id, project_id) where in_bin;
create index "tasks_milestone_index" on tasks (guild_id, milestone_id) where milestone_id is not null;
create index "tasks_latest_index" on tasks (guild_id, coalesce(due_at, '-infinity'), number);
create index "tasks_soonest_index" on tasks (guild_id, coalesce(due_at, 'infinity'), number);
create index "tasks_guild_id_updated_at_number_index" on "tasks" ("guild_id", "updated_at", "number");
create index "tasks_guild_id_priority_number_index" on "tasks" ("guild_id", "priority", "number");
create index "tasks_guild_id_project_id_number_index" on "tasks" ("guild_id", "project_id", "number");
create index "tasks_guild_id_project_id_column_rank_position_index" on "tasks" ("guild_id", "project_id", "column_rank", "position");
alter table "tasks" add constraint "tasks_guild_id_number_unique" unique ("guild_id", "number");

create table "teams" (
  "guild_id" text not null,
  "id" text not null,
  "name" text not null,
  constraint "teams_pkey" primary key ("guild_id", "id")
);

create table "throttles" (
  "key" text not null,
  "attempts" int not null,
  "expires_at" timestamptz(3) not null,
  constraint "throttles_pkey" primary key ("key")
);
create index "throttles_expires_at_index" on "throttles" ("expires_at");

create table "users" (
  "id" text not null,
  "name" text not null,
  "email" text null,
  "is_operator" boolean not null,
  "disabled" boolean not null,
  "created_at" timestamptz(3) not null,
  constraint "users_pkey" primary key ("id")
);
alter table "users" add constraint "users_email_unique" unique ("email");

alter table "changes" add constraint "changes_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "comments" add constraint "comments_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "comments" add constraint "comments_task_id_foreign" foreign key ("guild_id", "task_id") references "tasks" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "credentials" add constraint "credentials_user_id_foreign" foreign key ("user_id") references "users" ("id") on delete cascade deferrable initially deferred;
alter table "credentials" add constraint "credentials_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "credentials" add constraint "credentials_parent_id_foreign" foreign key ("parent_id") references "credentials" ("id") on delete cascade deferrable initially deferred;

alter table "credential_usage" add constraint "credential_usage_credential_id_foreign" foreign key ("credential_id") references "credentials" ("id") on delete cascade deferrable initially deferred;

alter table "dispatch_marks" add constraint "dispatch_marks_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "grants" add constraint "grants_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "grants" add constraint "grants_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "guilds" add constraint "guilds_owner_id_foreign" foreign key ("owner_id") references "users" ("id") on delete no action deferrable initially deferred;

alter table "guild_counters" add constraint "guild_counters_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "idempotency_keys" add constraint "idempotency_keys_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "labels" add constraint "labels_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "members" add constraint "members_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "members" add constraint "members_id_foreign" foreign key ("id") references "users" ("id") on delete no action deferrable initially deferred;

alter table "milestones" add constraint "milestones_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "milestones" add constraint "milestones_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "passwords" add constraint "passwords_user_id_foreign" foreign key ("user_id") references "users" ("id") on delete cascade deferrable initially deferred;

alter table "projects" add constraint "projects_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "roles" add constraint "roles_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "sign_in_links" add constraint "sign_in_links_user_id_foreign" foreign key ("user_id") references "users" ("id") on delete cascade deferrable initially deferred;

alter table "tasks" add constraint "tasks_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "tasks" add constraint "tasks_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "teams" add constraint "teams_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
