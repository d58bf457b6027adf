alter table "users" add column "unverified_email_replaced" boolean not null default false;

update users u set unverified_email_replaced = true
where exists (select from sign_in_links l where l.user_id = u.id and l.email <> u.unverified_email);

-- A table with checks still pending could not be altered by a later migration of the same transaction.
set constraints all immediate;
set constraints all deferred;
