alter table "tasks" add column "start_date" text null;
