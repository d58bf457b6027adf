create table "health_events" (
  "guild_id" text not null,
  "id" uuid not null,
  "item_id" uuid not null,
  "code" text not null,
  "type" text not null,
  "actor_id" text null,
  "at" timestamptz(3) not null,
  constraint "health_events_pkey" primary key ("guild_id", "id")
);
create index "health_events_at_index" on "health_events" ("at");

create table "health_items" (
  "guild_id" text not null,
  "id" uuid not null,
  "code" text not null,
  "state" text not null,
  "affected_count" int not null,
  "first_seen_at" timestamptz(3) not null,
  "snoozed_until" timestamptz(3) null,
  constraint "health_items_pkey" primary key ("guild_id", "id")
);
alter table "health_items" add constraint "health_items_guild_id_code_unique" unique ("guild_id", "code");

create table "health_watches" (
  "guild_id" text not null,
  constraint "health_watches_pkey" primary key ("guild_id")
);

alter table "health_events" add constraint "health_events_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "health_events" add constraint "health_events_item_id_foreign" foreign key ("guild_id", "item_id") references "health_items" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "health_items" add constraint "health_items_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "health_watches" add constraint "health_watches_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
