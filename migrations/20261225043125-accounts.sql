create table "invitations" (
  "guild_id" text not null,
  "id" uuid not null,
  "hash" text not null,
  "email" text null,
  "max_uses" int not null,
  "uses_left" int not null,
  "creator_id" text not null,
  "created_at" timestamptz(3) not null,
  "expires_at" timestamptz(3) not null,
  constraint "invitations_pkey" primary key ("guild_id", "id")
);
alter table "invitations" add constraint "invitations_hash_unique" unique ("hash");
create index "invitations_expires_at_index" on "invitations" ("expires_at");

create table "mail_outage" (
  "id" int not null,
  "since" timestamptz(3) not null,
  constraint "mail_outage_pkey" primary key ("id")
);

create table "password_resets" (
  "credential_id" uuid not null,
  "expires_at" timestamptz(3) not null,
  constraint "password_resets_pkey" primary key ("credential_id")
);

alter table "invitations" add constraint "invitations_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "invitations" add constraint "invitations_creator_id_foreign" foreign key ("guild_id", "creator_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "password_resets" add constraint "password_resets_credential_id_foreign" foreign key ("credential_id") references "credentials" ("id") on delete cascade deferrable initially deferred;

alter table "sign_in_links" add column "email" text null;

alter table "users" add column "unverified_email" text null;
alter table "users" add constraint "users_unverified_email_unique" unique ("unverified_email");

create table "deadline_reminders" (
  "guild_id" text not null,
  "task_id" uuid not null,
  "deadline" text not null,
  constraint "deadline_reminders_pkey" primary key ("guild_id", "task_id")
);

create table "task_commits" (
  "guild_id" text not null,
  "task_id" uuid not null,
  "commit_id" text not null,
  constraint "task_commits_pkey" primary key ("guild_id", "task_id", "commit_id")
);

create table "webhooks" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid null,
  "sees_grants" boolean not null,
  "paused_until" timestamptz(3) null,
  "failures" int not null,
  "failing_since" timestamptz(3) null,
  "stopped" boolean not null,
  constraint "webhooks_pkey" primary key ("guild_id", "id")
);
alter table "webhooks" add constraint "webhooks_guild_id_project_id_unique" unique ("guild_id", "project_id");

create table "webhook_deliveries" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid null,
  "message_id" uuid not null,
  "type" text not null,
  "attempt" int not null,
  "outcome" text not null,
  "status_code" int null,
  "error" text null,
  "duration_ms" int not null,
  "at" timestamptz(3) not null,
  constraint "webhook_deliveries_pkey" primary key ("guild_id", "id")
);
create index "webhook_deliveries_at_index" on "webhook_deliveries" ("at");
create index "webhook_deliveries_guild_id_project_id_id_index" on "webhook_deliveries" ("guild_id", "project_id", "id");

create table "webhook_messages" (
  "guild_id" text not null,
  "id" uuid not null,
  "webhook_id" uuid not null,
  "event" jsonb not null,
  "attempts" int not null,
  "due_at" timestamptz(3) not null,
  "created_at" timestamptz(3) not null,
  constraint "webhook_messages_pkey" primary key ("guild_id", "id")
);
create index "webhook_messages_guild_id_webhook_id_due_at_index" on "webhook_messages" ("guild_id", "webhook_id", "due_at");
create index "webhook_messages_guild_id_webhook_id_id_index" on "webhook_messages" ("guild_id", "webhook_id", "id");

create table "webhook_salts" (
  "guild_id" text not null,
  "salt" text not null,
  constraint "webhook_salts_pkey" primary key ("guild_id")
);

alter table "deadline_reminders" add constraint "deadline_reminders_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "deadline_reminders" add constraint "deadline_reminders_task_id_foreign" foreign key ("guild_id", "task_id") references "tasks" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "task_commits" add constraint "task_commits_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "task_commits" add constraint "task_commits_task_id_foreign" foreign key ("guild_id", "task_id") references "tasks" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "webhooks" add constraint "webhooks_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "webhooks" add constraint "webhooks_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "webhook_deliveries" add constraint "webhook_deliveries_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "webhook_deliveries" add constraint "webhook_deliveries_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "webhook_messages" add constraint "webhook_messages_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "webhook_messages" add constraint "webhook_messages_webhook_id_foreign" foreign key ("guild_id", "webhook_id") references "webhooks" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "webhook_salts" add constraint "webhook_salts_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
