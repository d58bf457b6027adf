create table "imports" (
  "guild_id" text not null,
  "id" uuid not null,
  "state" text null,
  "name" text not null,
  "format" text not null,
  "dry_run" boolean not null,
  "project_id" uuid null,
  "is_private" boolean not null,
  "creator_id" text not null,
  "total" int not null,
  "processed" int not null,
  "tasks_created" int not null,
  "tasks_updated" int not null,
  "counts" jsonb not null,
  "problems" jsonb not null,
  "problem_count" int not null,
  "error" text null,
  "mapping" jsonb not null,
  "preview" jsonb null,
  "steps_done" int not null,
  "created_at" timestamptz(3) not null,
  "finished_at" timestamptz(3) null,
  "expires_at" timestamptz(3) null,
  constraint "imports_pkey" primary key ("guild_id", "id")
);
create index "imports_expiry_index" on imports (expires_at) where expires_at is not null;

create table "import_links" (
  "guild_id" text not null,
  "id" text not null,
  "project_id" uuid null,
  "record_id" uuid not null,
  "made_by" uuid null,
  "changed_by" uuid null,
  "seen" jsonb not null,
  constraint "import_links_pkey" primary key ("guild_id", "id")
);
create index "import_links_guild_id_project_id_index" on "import_links" ("guild_id", "project_id");

create table "import_steps" (
  "guild_id" text not null,
  "import_id" uuid not null,
  "number" int not null,
  "work" text null,
  "undo" text null,
  constraint "import_steps_pkey" primary key ("guild_id", "import_id", "number")
);

alter table "imports" add constraint "imports_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "import_links" add constraint "import_links_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "import_links" add constraint "import_links_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "import_steps" add constraint "import_steps_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "import_steps" add constraint "import_steps_import_id_foreign" foreign key ("guild_id", "import_id") references "imports" ("guild_id", "id") on delete cascade deferrable initially deferred;

drop index "tasks_cleanup_index";

alter table "tasks" add column "as_imported" boolean not null default false;
create index "tasks_to_clean_up_index" on tasks (guild_id, completed_at) where completed_at is not null and repeats_at is null and not as_imported;
