create table "identities" (
  "id" uuid not null,
  "provider" text not null,
  "issuer" text not null,
  "subject" text not null,
  "user_id" text not null,
  "label" text not null,
  "created_at" timestamptz(3) not null,
  constraint "identities_pkey" primary key ("id")
);
alter table "identities" add constraint "identities_user_id_issuer_unique" unique ("user_id", "issuer");
alter table "identities" add constraint "identities_issuer_subject_unique" unique ("issuer", "subject");

alter table "identities" add constraint "identities_user_id_foreign" foreign key ("user_id") references "users" ("id") on delete cascade deferrable initially deferred;

alter table "roles" add column "follows_group" boolean not null default false;
