import type { Instant } from '../../../../entities/columns';
import { ImportLink } from '../../../../entities/import';
import { statement } from '../../../platform/database/statement';
import { columnsOf, instant } from '../../kernel/select-list';
import { IMPORTED_AUTHOR } from './authors';

// These run under the guild's lock, for an import that has been authorised. Each looks its rows up one by one, since
// a plan that was made while a table was small would scan it as it grows.

export const findLinks = statement<[guildId: string, ids: string[]], ImportLink>(`
  select ${columnsOf(ImportLink, 'l')} from unnest($2::text[]) as wanted(id),
    lateral (select * from import_links where guild_id = $1 and id = wanted.id limit 1) l`);

export const saveLinks = statement<[guildId: string, links: string]>(`
  insert into import_links (guild_id, id, project_id, record_id, made_by, changed_by, seen)
  select $1, x.* from json_to_recordset($2) as x(
    id text, "projectId" uuid, "recordId" uuid, "madeBy" uuid, "changedBy" uuid, seen jsonb)
  on conflict (guild_id, id) do update set
    record_id = excluded.record_id, made_by = excluded.made_by, changed_by = excluded.changed_by, seen = excluded.seen`);

export const keepNames = statement<[guildId: string, ids: string[], names: string[]]>(`
  insert into former_members (guild_id, id, name) select $1, * from unnest($2::text[], $3::text[])
  on conflict do nothing`);

export interface CommentOutline {
  id: string;
  taskId: string;
  authorId: string;
  createdAt: Instant;
  /** Of its text. */
  sha256: string;
}

export const findCommentOutlines = statement<[guildId: string, taskIds: string[]], CommentOutline>(`
  select c.id, c.task_id as "taskId", c.author_id as "authorId", ${instant('c.created_at')} as "createdAt",
         encode(sha256(convert_to(c.text, 'UTF8')), 'hex') as sha256
  from unnest($2::uuid[]) as wanted(id),
    lateral (select * from comments where guild_id = $1 and task_id = wanted.id offset 0) c`);

/** Those of the tasks on which somebody has commented here. */
export const findTasksDiscussed = statement<[guildId: string, taskIds: string[]], { id: string }>(`
  select wanted.id from unnest($2::uuid[]) as wanted(id), lateral (
    select from comments
    where guild_id = $1 and task_id = wanted.id and not starts_with(author_id, '${IMPORTED_AUTHOR}') limit 1) c`);

export const findTasksByExternalId = statement<
  [guildId: string, externalIds: string[]],
  { id: string; projectId: string; externalId: string }
>(`
  select t.id, t.project_id as "projectId", t.external_id as "externalId" from unnest($2::text[]) as wanted(id),
    lateral (select * from tasks where guild_id = $1 and external_id = wanted.id limit 1) t`);
