create table "outside_calendars" (
  "guild_id" text not null,
  "id" uuid not null,
  "owner_id" text not null,
  "name" text not null,
  "host" text not null,
  "times_hash" text not null,
  "read_at" timestamptz(3) not null,
  "tried_at" timestamptz(3) not null,
  "problem" text null,
  "mailed_at" timestamptz(3) null,
  constraint "outside_calendars_pkey" primary key ("guild_id", "id")
);
create index "outside_calendars_tried_at_index" on "outside_calendars" ("tried_at");
create index "outside_calendars_guild_id_owner_id_index" on "outside_calendars" ("guild_id", "owner_id");

create table "outside_copies" (
  "guild_id" text not null,
  "calendar_id" uuid not null,
  "url" text not null,
  "source_hash" text not null,
  "timetable" text not null,
  "busy_from" timestamptz(3) not null,
  "busy_to" timestamptz(3) not null,
  "busy" text not null,
  constraint "outside_copies_pkey" primary key ("guild_id", "calendar_id")
);

alter table "outside_calendars" add constraint "outside_calendars_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "outside_calendars" add constraint "outside_calendars_owner_id_foreign" foreign key ("guild_id", "owner_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "outside_copies" add constraint "outside_copies_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "outside_copies" add constraint "outside_copies_calendar_id_foreign" foreign key ("guild_id", "calendar_id") references "outside_calendars" ("guild_id", "id") on delete cascade deferrable initially deferred;
