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
