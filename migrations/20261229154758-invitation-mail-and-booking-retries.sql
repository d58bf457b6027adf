alter table "bookings" add column "retry_hash" text null;

alter table "invitations" add column "mail_state" text null;
