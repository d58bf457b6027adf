create table "ai_accounts" (
  "guild_id" text not null,
  "user_id" text not null,
  "month" text not null,
  "used_tokens" bigint not null,
  constraint "ai_accounts_pkey" primary key ("guild_id", "user_id", "month")
);

create table "ai_reservations" (
  "guild_id" text not null,
  "id" uuid not null,
  "user_id" text not null,
  "month" text not null,
  "tokens" int not null,
  "expires_at" timestamptz(3) not null,
  constraint "ai_reservations_pkey" primary key ("guild_id", "id")
);
create index "ai_reservations_guild_id_user_id_index" on "ai_reservations" ("guild_id", "user_id");

create table "chat_events" (
  "id" text not null,
  "expires_at" timestamptz(3) not null,
  constraint "chat_events_pkey" primary key ("id")
);
create index "chat_events_expires_at_index" on "chat_events" ("expires_at");

create table "chat_links" (
  "guild_id" text not null,
  "id" text not null,
  "team_id" text not null,
  "chat_user_id" text not null,
  "grant_id" uuid not null,
  "created_at" timestamptz(3) not null,
  constraint "chat_links_pkey" primary key ("guild_id", "id")
);
create index "chat_links_grant_id_index" on "chat_links" ("grant_id");
alter table "chat_links" add constraint "chat_links_guild_id_chat_user_id_unique" unique ("guild_id", "chat_user_id");

create table "chat_teams" (
  "guild_id" text not null,
  "team_id" text not null,
  constraint "chat_teams_pkey" primary key ("guild_id")
);
alter table "chat_teams" add constraint "chat_teams_team_id_unique" unique ("team_id");

create table "coworkers" (
  "guild_id" text not null,
  "id" uuid not null,
  "name" text not null,
  "department" text null,
  "comment_style" text null,
  "expertise" text null,
  "instructions" text null,
  "project_ids" uuid[] not null,
  "review_new_tasks" boolean not null,
  "enabled" boolean not null,
  "sponsor_seat_id" text null,
  "created_at" timestamptz(3) not null,
  constraint "coworkers_pkey" primary key ("guild_id", "id")
);

create table "oauth_clients" (
  "id" uuid not null,
  "owner_id" text not null,
  "name" text not null,
  "redirect_uris" text[] not null,
  "secret_hash" text null,
  "created_at" timestamptz(3) not null,
  constraint "oauth_clients_pkey" primary key ("id")
);
create index "oauth_clients_owner_id_index" on "oauth_clients" ("owner_id");

create table "stored_summaries" (
  "guild_id" text not null,
  "task_id" uuid not null,
  "key" text not null,
  "claim_id" uuid not null,
  "answer" jsonb null,
  "expires_at" timestamptz(3) not null,
  constraint "stored_summaries_pkey" primary key ("guild_id", "task_id", "key")
);
create index "stored_summaries_expires_at_index" on "stored_summaries" ("expires_at");

create table "vouchers" (
  "hash" text not null,
  "kind" text not null,
  "grant_id" uuid not null,
  "grant_ends_at" timestamptz(3) null,
  "redirect_uri" text null,
  "code_challenge" text null,
  "spent_at" timestamptz(3) null,
  constraint "vouchers_pkey" primary key ("hash")
);
create index "vouchers_grant_id_index" on "vouchers" ("grant_id");
create index "vouchers_spent_at_index" on "vouchers" ("spent_at");

alter table "ai_accounts" add constraint "ai_accounts_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "ai_accounts" add constraint "ai_accounts_user_id_foreign" foreign key ("user_id") references "users" ("id") on delete cascade deferrable initially deferred;

alter table "ai_reservations" add constraint "ai_reservations_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "chat_links" add constraint "chat_links_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "chat_links" add constraint "chat_links_id_foreign" foreign key ("guild_id", "id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "chat_links" add constraint "chat_links_grant_id_foreign" foreign key ("grant_id") references "credentials" ("id") on delete cascade deferrable initially deferred;

alter table "chat_teams" add constraint "chat_teams_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "coworkers" add constraint "coworkers_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "oauth_clients" add constraint "oauth_clients_owner_id_foreign" foreign key ("owner_id") references "users" ("id") on delete cascade deferrable initially deferred;

alter table "stored_summaries" add constraint "stored_summaries_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "stored_summaries" add constraint "stored_summaries_task_id_foreign" foreign key ("guild_id", "task_id") references "tasks" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "vouchers" add constraint "vouchers_grant_id_foreign" foreign key ("grant_id") references "credentials" ("id") on delete cascade deferrable initially deferred;

alter table "credentials" add column "client_id" uuid null;
alter table "credentials" add constraint "credentials_client_id_foreign" foreign key ("client_id") references "oauth_clients" ("id") on delete cascade deferrable initially deferred;
create index "credentials_client_id_index" on "credentials" ("client_id");
