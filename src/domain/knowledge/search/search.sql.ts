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
export const recordOfHit = (taskProjects: string, documentProjects: string) => `lateral (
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

/** What is looked for, and where the caller may look. */
export type Search = [
  guildId: string,
  query: string,
  operator: '&' | '|',
  taskProjectIds: string[],
  documentProjectIds: string[],
  types: readonly SearchType[],
  /** The task with this number comes first. */
  number: number | null,
];

/** Where a hit stands among the others. */
export interface Rank {
  score: number;
  size: number;
  id: string;
}

/** The query as the index knows it. The `search_` functions are in the migrations. */
export const QUERY = `
  wanted as materialized (select search_wanted($1, $2, $3) as terms),
  words as materialized (select * from search_words($1, $2)),
  compounds as materialized (
    select quote_literal(term)::tsquery as whole from unnest(search_compounds(search_tag($1), $2)) term limit 32
  )`;

/**
 * A word scores most as a whole word of the title and least as a part of one in the body, and long words count for
 * more. A compound such as `10.0.1.2` or `C#` that is there exactly outweighs all of that.
 */
export const SCORE = `
  (select coalesce(sum(weight * case when e.title_terms @@ whole then 12 when e.title_terms @@ start then 8
                            when e.terms @@ whole then 6 when e.terms @@ start then 4
                            when e.title_terms @@ part then 2 when e.terms @@ part then 1 else 0 end), 0)
   from words)
  + 5000 * (select count(*) from compounds where e.terms @@ whole)`;

/** Every match; but of a type that has a shortlist in `$8`, only those that the list holds or that could beat it. */
const SCORED = `
  with ${QUERY},
  numbered as (select id from tasks where guild_id = $1 and number = $7),
  shortlists as (select * from json_to_recordset($8) as s(type text, ids uuid[], anywhere tsquery, "inTitle" tsquery)),
  scored as (
    select distinct on (e.id) e.guild_id, e.id, e.type, e.task_id, length(e.terms) as size,
      ${SCORE} + case when e.id = (select id from numbered) then 1000000 else 0 end as score
    from (
      select found.* from wanted, unnest($6::text[]) kind left join shortlists s on s.type = kind,
        search_entries_with($1, kind, case when s.type is null then wanted.terms else s.anywhere end, s."inTitle") found
      where found.terms @@ wanted.terms
      union all
      select named.* from (select unnest(ids) as id from shortlists union all select id from numbered) n,
        lateral (select * from search_entries where guild_id = $1 and id = n.id offset 0) named
    ) e
    where e.type = any($6)
    order by e.id, score desc
  )`;

/** A `Rank` as a statement takes it; nulls for the first page. */
export type After = [score: string | null, size: string | null, id: string | null];

export const ranksAfter = (score: string, size: string, id: string) =>
  `(${score}::bigint is null or (score, -size, id) < (${score}, -${size}::int, ${id}::uuid))`;

/**
 * The best matches that the caller may see, after a rank. Of equal scores the shorter text wins, then the newer.
 *
 * Hits are ranked before their records are looked up, so only as many are looked up as it takes to fill the list.
 * The look-ups take the guild from the hit: a constant that the statistics lack would pass for unique, and be
 * looked up in any index that begins with it.
 */
export const findHits = plannedStatement<
  [...Search, shortlists: string, limit: number, ...After],
  Omit<Hit, 'body'> & Rank & { body: string | null; bytes: number }
>(`
  ${SCORED}
  select h.type, h.id, h.task_id as "taskId", h.score, h.size, r."projectId", r.title, octet_length(r.body) as bytes,
    case when octet_length(r.body) <= ${LONG_BODY} then r.body end as body
  from (
    select * from scored where ${ranksAfter('$10', '$11', '$12')}
    order by score desc, size, id desc offset 0
  ) h, ${recordOfHit('$4', '$5')} r
  order by h.score desc, h.size, h.id desc limit $9`);

export const countHits = plannedStatement<[...Search, shortlists: '[]'], { count: number }>(`
  ${SCORED} select count(*) from scored h, ${recordOfHit('$4', '$5')} r`);

export const findBodies = plannedStatement<
  [hits: string, taskProjectIds: string[], documentProjectIds: string[]],
  Pick<Hit, 'id' | 'body'>
>(`
  select h.id, r.body from json_to_recordset($1) as h(guild_id text, id uuid, task_id uuid), ${recordOfHit('$2', '$3')} r`);

export const findGuildsWithPendingPassages = plannedStatement<[], { guildId: string }>(`
  select distinct guild_id as "guildId" from search_entries where pending`);

/** Returns no row if none was pending. Passages overlap, so a word that the start of one cuts is left to the one before. */
export const indexPendingPassage = plannedStatement<[guildId: string], { id: string }>(`
  update search_entries e set pending = false, terms = e.title_terms || search_passage(
    search_tag($1),
    (select regexp_replace(substr(content, e.part * 20000 + 1, 20500), case e.part when 0 then '^' else '^\\S{0,200}' end, '')
     from documents where guild_id = $1 and id = e.id))
  where e.ctid = (select ctid from search_entries where guild_id = $1 and pending limit 1)
  returning e.id`);

/** Does nothing while any of the document's passages is pending. */
export const joinPassages = plannedStatement<[guildId: string, documentId: string]>(
  `select search_join_passages($1, $2)`,
);
