create table "folders" (
  "guild_id" text not null,
  "id" uuid not null,
  "name" text not null,
  "parent_id" uuid null,
  "created_at" timestamptz(3) not null,
  constraint "folders_pkey" primary key ("guild_id", "id")
);
create index "folders_guild_id_parent_id_id_index" on "folders" ("guild_id", "parent_id", "id");

create table "loose_objects" (
  "key" uuid not null,
  "discard_at" timestamptz(3) not null,
  constraint "loose_objects_pkey" primary key ("key")
);
create index "loose_objects_discard_at_index" on "loose_objects" ("discard_at");

create table "page_domains" (
  "guild_id" text not null,
  "id" uuid not null,
  "domain" text not null,
  "name" text null,
  "primary_color" text null,
  "logo_id" uuid null,
  "background_id" uuid null,
  "claimed_at" timestamptz(3) not null,
  "verified" boolean not null,
  "verification_token" text not null,
  "verification_problem" text null,
  constraint "page_domains_pkey" primary key ("guild_id", "id")
);
alter table "page_domains" add constraint "page_domains_domain_unique" unique ("domain");

create table "files" (
  "guild_id" text not null,
  "id" uuid not null,
  "source" text not null,
  "folder_id" uuid null,
  "task_id" uuid null,
  "ticket_id" uuid null,
  "domain_id" uuid null,
  "asset_type" text null,
  "name" text not null,
  "size" bigint not null,
  "content_type" text not null,
  "uploader_id" text not null,
  "created_at" timestamptz(3) not null,
  "scan_status" text not null,
  "scan_due_at" timestamptz(3) null,
  "scan_failures" int not null,
  "scan_problem" text null,
  "scanned_at" timestamptz(3) null,
  "signature" text null,
  constraint "files_pkey" primary key ("guild_id", "id")
);
create index "files_domain_id_index" on files (guild_id, domain_id, id) where domain_id is not null;
create index "files_ticket_id_index" on files (guild_id, ticket_id, id) where ticket_id is not null;
create index "files_task_id_index" on files (guild_id, task_id, id) where task_id is not null;
create index "files_folder_id_index" on files (guild_id, folder_id, id) where folder_id is not null;
create index "files_blocked_index" on files (guild_id, scan_status) where scan_status in ('PENDING', 'INFECTED', 'FAILED');
create index "files_scan_due_index" on files (scan_status, scan_due_at) where scan_due_at is not null;
create index "files_root_index" on files (guild_id, id) where source = 'CLOUD_FILE' and folder_id is null;
create index "files_size_index" on files (guild_id, source, size);

create table "tickets" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid not null,
  "title" text not null,
  "description" text null,
  "reporter_email" text null,
  "status" text not null,
  "creator_id" text not null,
  "created_at" timestamptz(3) not null,
  "updated_at" timestamptz(3) not null,
  constraint "tickets_pkey" primary key ("guild_id", "id")
);
create index "tickets_guild_id_project_id_id_index" on "tickets" ("guild_id", "project_id", "id");

alter table "folders" add constraint "folders_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "folders" add constraint "folders_parent_id_foreign" foreign key ("guild_id", "parent_id") references "folders" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "page_domains" add constraint "page_domains_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "files" add constraint "files_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "files" add constraint "files_folder_id_foreign" foreign key ("guild_id", "folder_id") references "folders" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "files" add constraint "files_task_id_foreign" foreign key ("guild_id", "task_id") references "tasks" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "files" add constraint "files_ticket_id_foreign" foreign key ("guild_id", "ticket_id") references "tickets" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "files" add constraint "files_domain_id_foreign" foreign key ("guild_id", "domain_id") references "page_domains" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "tickets" add constraint "tickets_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "tickets" add constraint "tickets_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

-- However a file's row goes, by a cascade too, its bytes are listed to be freed.
create function "loosen_deleted_files"() returns trigger language plpgsql as $$
begin
  insert into "loose_objects" ("key", "discard_at") select "id", 'epoch' from "deleted" on conflict do nothing;
  return null;
end $$;
create trigger "files_deleted" after delete on "files" referencing old table as "deleted"
  for each statement execute function "loosen_deleted_files"();
