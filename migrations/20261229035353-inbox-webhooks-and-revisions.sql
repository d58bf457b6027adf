create table "document_revisions" (
  "guild_id" text not null,
  "id" uuid not null,
  "document_id" uuid not null,
  "version" int not null,
  "title" text not null,
  "content" text null,
  "size" int not null,
  "author_id" text null,
  "created_at" timestamptz(3) not null,
  "saved_at" timestamptz(3) not null,
  constraint "document_revisions_pkey" primary key ("guild_id", "id")
);
alter table "document_revisions" add constraint "document_revisions_guild_id_document_id_version_unique" unique ("guild_id", "document_id", "version");

create table "notifications" (
  "guild_id" text not null,
  "id" uuid not null,
  "user_id" text not null,
  "kind" text not null,
  "key" text not null,
  "batch" text not null,
  "queued" boolean not null,
  "read" boolean not null,
  "at" timestamptz(3) not null,
  "actor_id" text null,
  "particulars" jsonb not null,
  "task_id" uuid null,
  "document_id" uuid null,
  "event_id" uuid null,
  "booking_id" uuid null,
  "comment_id" uuid null,
  constraint "notifications_pkey" primary key ("guild_id", "id")
);
create index "notifications_at_index" on "notifications" ("at");
create index "notifications_unread_index" on notifications (guild_id, user_id, id) where not read;
create index "notifications_guild_id_batch_user_id_index" on "notifications" ("guild_id", "batch", "user_id");
create index "notifications_guild_id_user_id_id_index" on "notifications" ("guild_id", "user_id", "id");
alter table "notifications" add constraint "notifications_guild_id_user_id_key_unique" unique ("guild_id", "user_id", "key");

create table "notification_choices" (
  "guild_id" text not null,
  "user_id" text not null,
  "not_by_mail" text[] not null,
  "not_by_chat" text[] not null,
  constraint "notification_choices_pkey" primary key ("guild_id", "user_id")
);

create table "mentions" (
  "guild_id" text not null,
  "user_id" text not null,
  "record_id" uuid not null,
  constraint "mentions_pkey" primary key ("guild_id", "user_id", "record_id")
);

create table "task_mutes" (
  "guild_id" text not null,
  "task_id" uuid not null,
  "user_id" text not null,
  constraint "task_mutes_pkey" primary key ("guild_id", "task_id", "user_id")
);
create index "task_mutes_guild_id_user_id_index" on "task_mutes" ("guild_id", "user_id");

create table "webhook_subscriptions" (
  "guild_id" text not null,
  "id" uuid not null,
  "creator_id" text not null,
  "grant_id" uuid null,
  "url" text not null,
  "event_types" text[] not null,
  "project_id" uuid null,
  "selection" text null,
  "starts_after" bigint not null,
  "salt" text not null,
  "former_salt" text null,
  "rotated_at" timestamptz(3) null,
  "created_at" timestamptz(3) not null,
  constraint "webhook_subscriptions_pkey" primary key ("guild_id", "id")
);
create index "webhook_subscriptions_grant_id_index" on "webhook_subscriptions" ("grant_id");

alter table "document_revisions" add constraint "document_revisions_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "document_revisions" add constraint "document_revisions_document_id_foreign" foreign key ("guild_id", "document_id") references "documents" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "notifications" add constraint "notifications_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "notifications" add constraint "notifications_user_id_foreign" foreign key ("guild_id", "user_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "notification_choices" add constraint "notification_choices_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "notification_choices" add constraint "notification_choices_user_id_foreign" foreign key ("guild_id", "user_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "mentions" add constraint "mentions_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "mentions" add constraint "mentions_user_id_foreign" foreign key ("guild_id", "user_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "task_mutes" add constraint "task_mutes_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "task_mutes" add constraint "task_mutes_task_id_foreign" foreign key ("guild_id", "task_id") references "tasks" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "task_mutes" add constraint "task_mutes_user_id_foreign" foreign key ("guild_id", "user_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "webhook_subscriptions" add constraint "webhook_subscriptions_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "webhook_subscriptions" add constraint "webhook_subscriptions_creator_id_foreign" foreign key ("guild_id", "creator_id") references "members" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "webhook_subscriptions" add constraint "webhook_subscriptions_grant_id_foreign" foreign key ("grant_id") references "credentials" ("id") on delete cascade deferrable initially deferred;
alter table "webhook_subscriptions" add constraint "webhook_subscriptions_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "changes" add column "command" bigint null;

alter table "guilds" add column "finish_tasks_on_push" boolean not null default false;

alter table "files" add column "document_id" uuid null;
alter table "files" add constraint "files_document_id_foreign" foreign key ("guild_id", "document_id") references "documents" ("guild_id", "id") on delete cascade deferrable initially deferred;
create index "files_document_id_index" on files (guild_id, document_id, id) where document_id is not null;

alter table "task_commits" add column "has_finished" boolean not null default false;

alter table "webhooks" add column "subscription_id" uuid null, add column "busy_until" timestamptz(3) null;
alter table "webhooks" add constraint "webhooks_subscription_id_foreign" foreign key ("guild_id", "subscription_id") references "webhook_subscriptions" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "webhooks" add constraint "webhooks_guild_id_subscription_id_unique" unique ("guild_id", "subscription_id");

alter table "webhook_deliveries" add column "subscription_id" uuid null, add column "seq" bigint null;
create index "webhook_deliveries_guild_id_subscription_id_id_index" on "webhook_deliveries" ("guild_id", "subscription_id", "id");

alter table "webhook_salts" add column "former_salt" text null, add column "rotated_at" timestamptz(3) null;

-- Later migrations alter these tables in the same transaction, which checks that are still pending would forbid.
set constraints all immediate;

-- Each document's present text is its first revision.
insert into document_revisions (guild_id, id, document_id, version, title, size, author_id, created_at, saved_at)
select d.guild_id, gen_random_uuid(), d.id, d.version, d.title, octet_length(d.content),
  case when d.version = 1 then d.creator_id else last.actor_id end,
  -- So that the next save does not count as part of it.
  least(d.created_at, d.updated_at - interval '10 minutes'), coalesce(last.at, d.updated_at)
from documents d left join lateral (
  select actor_id, at from changes c
  where c.guild_id = d.guild_id and c.entity_id = d.id::text and c.task_id is null
    and (c.type = 'document.created' or c.fields @> '[{"field": "content"}]' or c.fields @> '[{"field": "title"}]')
  order by seq desc limit 1
) last on true;

-- Whom the existing texts call on, by id or first name, so that their next edit is not taken for the call.
insert into mentions (guild_id, user_id, record_id)
select distinct guild_id, named.user_id, called.record_id
from (
  select guild_id, id as record_id, lower(word[1]) as word
  from (select guild_id, id, description as text from tasks where description like '%@%'
        union all select guild_id, id, content from documents where content like '%@%') texts,
    regexp_matches(text, '@!?([^\s@<>()*,.:;!?]{1,64})', 'g') word
) called
join (
  select m.guild_id, m.id as user_id, lower(word) as word
  from members m join users u using (id), unnest(array[m.id, split_part(coalesce(m.nickname, u.name), ' ', 1)]) word
) named using (guild_id, word);
