alter table "saved_views" add column "group_by" text not null default 'STATUS';
