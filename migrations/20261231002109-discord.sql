create table "discord_links" (
  "guild_id" text not null,
  "id" text not null,
  "discord_user_id" text not null,
  "role_ids" text[] not null,
  "seen_at" timestamptz(3) not null,
  "joined_by_role" boolean not null,
  "grant_id" uuid null,
  constraint "discord_links_pkey" primary key ("guild_id", "id")
);

create table "discord_servers" (
  "guild_id" text not null,
  "server_id" text not null,
  "name" text not null,
  "server_owner_id" text not null,
  "role_ids" text[] not null,
  "join_role_ids" text[] not null,
  "roles_read_at" timestamptz(3) not null,
  "poll_due_at" timestamptz(3) not null,
  "polled_at" timestamptz(3) null,
  "poll_failure" text null,
  constraint "discord_servers_pkey" primary key ("guild_id")
);
alter table "discord_servers" add constraint "discord_servers_server_id_unique" unique ("server_id");
create index "discord_servers_poll_due_at_index" on "discord_servers" ("poll_due_at");

alter table "discord_links" add constraint "discord_links_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "discord_links" add constraint "discord_links_id_foreign" foreign key ("guild_id", "id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "discord_servers" add constraint "discord_servers_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
