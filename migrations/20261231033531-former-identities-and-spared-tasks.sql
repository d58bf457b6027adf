create table "former_identities" (
  "hash" text not null,
  constraint "former_identities_pkey" primary key ("hash")
);

alter table "tasks" add column "spared_until" timestamptz(3) null;
