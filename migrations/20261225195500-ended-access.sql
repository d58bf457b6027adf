alter table "sign_in_links" add column "is_recovery" boolean not null default false;
alter table "sign_in_links" alter column "is_recovery" drop default;

alter table "webhooks" add column "setter_id" text null;

-- The log tells who set a URL. Where it has been pruned, the webhook goes on in the name of whoever answers for the place.
update webhooks w set setter_id = coalesce(
  (select h.actor_id from changes h
   where h.guild_id = w.guild_id and h.task_id is null and h.entity_id = coalesce(w.project_id::text, w.guild_id)
     and (h.type = 'project.created' or h.fields @> '[{"field": "loggingWebhookUrl"}]')
   order by h.seq desc limit 1),
  (select p.creator_id from projects p where p.guild_id = w.guild_id and p.id = w.project_id and p.is_personal),
  (select g.owner_id from guilds g where g.id = w.guild_id));

-- These outlived their member's removal in a race, and would work again if the user came back.
delete from credentials k
where k.guild_id is not null
  and not exists (select from members m where m.guild_id = k.guild_id and m.id = k.user_id);

-- A table with checks still pending could not be altered by a later migration of the same transaction.
set constraints all immediate;
set constraints all deferred;
