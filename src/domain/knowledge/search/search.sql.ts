import type { SearchType } from '../../../../entities/search-entry';
import { plannedStatement } from '../../../platform/database/statement';

export interface Hit {
  type: SearchType;
  id: string;
  projectId: string;
  taskId: string | null;
  /** A comment's is its task's. */
  title: string;
  body: string;
}

/** What the hit `h` stands for, if it is outside the bin and in one of the projects given for its kind. */
const recordOfHit = (taskProjects: string, documentProjects: string) => `lateral (
      select t.project_id as "projectId", t.text as title,
        coalesce((select c.text from comments c where c.guild_id = h.guild_id and c.id = h.id),
                 search_body(t.description, t.subtasks), '') as body
      from (select * from tasks where guild_id = h.guild_id and id = h.task_id limit 1) t
      where t.project_id = any(${taskProjects}) and not t.in_bin
      union all
      select d.project_id, d.title, d.content
      from (select * from documents where h.task_id is null and guild_id = h.guild_id and id = h.id limit 1) d
      where d.project_id = any(${documentProjects}) and not d.in_bin
      limit 1
    )`;

/** A longer body is not sent with its hit. */
export const LONG_BODY = 20_000;

/**
 * The best matches that the caller may see. A word scores most as a whole word of the title and least as the start
 * of one in the body, and long words count for more. Of equal scores the shorter text wins, then the newer.
 *
 * Hits are ranked before their records are looked up, so only as many are looked up as it takes to fill the list.
 * The look-ups take the guild from the hit: a constant that the statistics lack would pass for unique, and be
 * looked up in any index that begins with it.
 * The `search_` functions are in the migrations.
 */
export const findHits = plannedStatement<
  [
    guildId: string,
    query: string,
    operator: '&' | '|',
    taskProjectIds: string[],
    documentProjectIds: string[],
    types: readonly SearchType[],
    limit: number,
  ],
  Omit<Hit, 'body'> & { body: string | null; bytes: number }
>(`
  with words as materialized (
    select term::tsquery as whole, (term || ':*')::tsquery as start, least(octet_length(term), 14) - 6 as weight
    from search_query($1, $2) term
  ),
  scored as (
    select distinct on (e.id) e.guild_id, e.id, e.type, e.task_id, length(e.terms) as size,
      (select sum(weight * case when e.title_terms @@ whole then 6 when e.title_terms @@ start then 4
                                when e.terms @@ whole then 3 when e.terms @@ start then 2 else 0 end)
       from words) as score
    from search_hits($1, $2, $3) e where e.type = any($6)
    order by e.id, score desc
  )
  select h.type, h.id, h.task_id as "taskId", r."projectId", r.title, octet_length(r.body) as bytes,
    case when octet_length(r.body) <= ${LONG_BODY} then r.body end as body
  from (select * from scored order by score desc, size, id desc offset 0) h,
    ${recordOfHit('$4', '$5')} r
  order by h.score desc, h.size, h.id desc limit $7`);

export const findBodies = plannedStatement<
  [hits: string, taskProjectIds: string[], documentProjectIds: string[]],
  Pick<Hit, 'id' | 'body'>
>(`
  select h.id, r.body from json_to_recordset($1) as h(guild_id text, id uuid, task_id uuid), ${recordOfHit('$2', '$3')} r`);

export const findGuildsWithPendingPassages = plannedStatement<[], { guildId: string }>(`
  select distinct guild_id as "guildId" from search_entries where pending`);

/** Returns no row if none was pending. Passages overlap, so a word that the start of one cuts is left to the one before. */
export const indexPendingPassage = plannedStatement<[guildId: string], { id: string }>(`
  update search_entries e set pending = false, terms = e.title_terms || array_to_tsvector(search_terms(
    search_tag($1),
    (select regexp_replace(substr(content, e.part * 20000 + 1, 20500), case e.part when 0 then '^' else '^\\S{0,200}' end, '')
     from documents where guild_id = $1 and id = e.id), true))
  where e.ctid = (select ctid from search_entries where guild_id = $1 and pending limit 1)
  returning e.id`);

/** Does nothing while any of the document's passages is pending. */
export const joinPassages = plannedStatement<[guildId: string, documentId: string]>(
  `select search_join_passages($1, $2)`,
);
