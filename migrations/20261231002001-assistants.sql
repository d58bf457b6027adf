alter table "changes" add column "app_name" text null;

alter table "credentials" add column "audience" text null;

alter table "oauth_clients" add column "metadata_url" text null, add column "metadata_read_at" timestamptz(3) null, add column "expires_at" timestamptz(3) null;
alter table "oauth_clients" alter column "owner_id" drop not null;
alter table "oauth_clients" add constraint "oauth_clients_metadata_url_unique" unique ("metadata_url");
create index "oauth_clients_expires_at_index" on "oauth_clients" ("expires_at");
