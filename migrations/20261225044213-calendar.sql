create table "bookings" (
  "guild_id" text not null,
  "id" uuid not null,
  "link_id" uuid null,
  "event_id" uuid null,
  "owner_id" text not null,
  "host_id" text not null,
  "status" text not null,
  "start" timestamptz(3) not null,
  "end" timestamptz(3) not null,
  "title" text not null,
  "location" text null,
  "name" text not null,
  "email" text not null,
  "notes" text null,
  "timezone" text null,
  "page_domain" text null,
  "created_at" timestamptz(3) not null,
  constraint "bookings_pkey" primary key ("guild_id", "id")
);
create index "bookings_expiry_index" on bookings (start) where status in ('PENDING', 'RESCHEDULED');
create index "bookings_guild_id_owner_id_index" on "bookings" ("guild_id", "owner_id");
create index "bookings_guild_id_host_id_end_index" on "bookings" ("guild_id", "host_id", "end");
create index "bookings_guild_id_link_id_start_index" on "bookings" ("guild_id", "link_id", "start");
alter table "bookings" add constraint "bookings_guild_id_event_id_unique" unique ("guild_id", "event_id");
alter table "bookings" add constraint "bookings_id_unique" unique ("id");

create table "booking_links" (
  "guild_id" text not null,
  "id" uuid not null,
  "owner_id" text not null,
  "calendar_key" text not null,
  "name" text not null,
  "location" text null,
  "host_user_ids" text[] not null,
  "auto_confirm" boolean not null,
  "require_email_verification" boolean not null,
  "timezone" text not null,
  "availability" jsonb not null,
  "slot_duration_minutes" int not null,
  "slot_step_minutes" int null,
  "buffer_minutes" int not null,
  "minimum_notice_minutes" int not null,
  "max_advance_days" int not null,
  "max_per_day" int null,
  constraint "booking_links_pkey" primary key ("guild_id", "id")
);
alter table "booking_links" add constraint "booking_links_calendar_key_unique" unique ("calendar_key");
create index "booking_links_guild_id_owner_id_index" on "booking_links" ("guild_id", "owner_id");

create table "booking_verifications" (
  "guild_id" text not null,
  "link_id" uuid not null,
  "hash" text not null,
  "email" text not null,
  "page_domain" text null,
  "expires_at" timestamptz(3) not null,
  constraint "booking_verifications_pkey" primary key ("guild_id", "link_id", "hash")
);
create index "booking_verifications_expires_at_index" on "booking_verifications" ("expires_at");

create table "calendar_events" (
  "guild_id" text not null,
  "id" uuid not null,
  "creator_id" text not null,
  "title" text not null,
  "location" text null,
  "tentative" boolean not null,
  "start" timestamptz(3) not null,
  "end" timestamptz(3) not null,
  "timezone" text not null,
  "repeat_interval_days" int null,
  "repeat_until" text null,
  "last_end" timestamptz(3) not null,
  "invitee_ids" text[] not null,
  "accepted_ids" text[] not null,
  "declined_ids" text[] not null,
  "sequence" int not null,
  "updated_at" timestamptz(3) not null,
  constraint "calendar_events_pkey" primary key ("guild_id", "id")
);
create index "calendar_events_shared_index" on calendar_events (guild_id, last_end, start) where invitee_ids <> '{}';
create index "calendar_events_own_index" on "calendar_events" ("guild_id", "creator_id", "last_end", "start");

create table "calendar_feeds" (
  "guild_id" text not null,
  "id" uuid not null,
  "user_id" text not null,
  "calendar_key" text not null,
  constraint "calendar_feeds_pkey" primary key ("guild_id", "id")
);
alter table "calendar_feeds" add constraint "calendar_feeds_calendar_key_unique" unique ("calendar_key");
alter table "calendar_feeds" add constraint "calendar_feeds_guild_id_user_id_unique" unique ("guild_id", "user_id");

alter table "bookings" add constraint "bookings_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "bookings" add constraint "bookings_link_id_foreign" foreign key ("guild_id", "link_id") references "booking_links" ("guild_id", "id") on delete no action deferrable initially deferred;
alter table "bookings" add constraint "bookings_event_id_foreign" foreign key ("guild_id", "event_id") references "calendar_events" ("guild_id", "id") on delete no action deferrable initially deferred;
alter table "bookings" add constraint "bookings_owner_id_foreign" foreign key ("guild_id", "owner_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "bookings" add constraint "bookings_host_id_foreign" foreign key ("guild_id", "host_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "booking_links" add constraint "booking_links_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "booking_links" add constraint "booking_links_owner_id_foreign" foreign key ("guild_id", "owner_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "booking_verifications" add constraint "booking_verifications_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "booking_verifications" add constraint "booking_verifications_link_id_foreign" foreign key ("guild_id", "link_id") references "booking_links" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "calendar_events" add constraint "calendar_events_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "calendar_events" add constraint "calendar_events_creator_id_foreign" foreign key ("guild_id", "creator_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "calendar_feeds" add constraint "calendar_feeds_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "calendar_feeds" add constraint "calendar_feeds_user_id_foreign" foreign key ("guild_id", "user_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;
