alter table "bookings" add column "reason" text null, add column "remind_at" timestamptz(3) null, add column "answers" jsonb not null default '[]';
create index "bookings_reminder_index" on bookings (remind_at) where remind_at is not null;
update bookings set remind_at = start - interval '24 hours' where status = 'CONFIRMED' and start > now() + interval '24 hours';

alter table "booking_links" add column "description" text null, add column "questions" jsonb not null default '[]', add column "date_overrides" jsonb not null default '[]';
