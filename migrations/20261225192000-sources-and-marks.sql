alter table "changes" add column "source" text null;

alter table "dispatch_marks" add column "ahead" jsonb not null default '{}';

-- OPERATOR or USER while a credential counts, and null once it has ended. Being volatile, it sees what was committed
-- while the statement that calls it waited for a lock.
create function credential_holder(credential uuid, moment timestamptz) returns text
language plpgsql volatile strict as $$
begin
  return (
    select case when u.is_operator then 'OPERATOR' else 'USER' end
    from credentials k join users u on u.id = k.user_id and not u.disabled
    where k.id = credential and (k.expires_at is null or k.expires_at > moment));
end $$;
