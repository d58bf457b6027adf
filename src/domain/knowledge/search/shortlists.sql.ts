import type { SearchType } from '../../../../entities/search-entry';
import type { Sql } from '../../../platform/database/database';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { type After, QUERY, ranksAfter, recordOfHit, SCORE, type Search } from './search.sql';

// A common word's matches are not all ranked. Of equal scores the shorter text wins, so a page's worth of the shortest
// matches can be beaten only by an entry in which some word stands better. The index finds those, and they are few.

/** Up to this many matches, ranking them all is as quick. */
const COMMON = 300;
/** How many of the shortest entries are looked through for matches. */
const SHORTEST = 10_000;
/** With more matches than a page holds to choose from, the page's last is harder to beat. */
const SPARE = 50;

type Words = [guildId: string, query: string, operator: '&' | '|'];

const shortestOf = (type: string, count: number) => `
  (select *, length(terms) as size from search_entries where guild_id || type = $1 || ${type}
   order by length(terms), id desc limit ${count})`;

/**
 * The index has to list all of a word's matches before it can count any, so a glance at a few entries comes first.
 * Documents are left out: a long one has several entries, of which the shortest may not be the best.
 */
const findCommonTypes = statement<[...Words, types: readonly SearchType[]], { type: SearchType }>(`
  with wanted as materialized (select search_wanted($1, $2, $3) as terms)
  select kind as type from wanted, unnest(array['TASK', 'COMMENT']) kind
  where case when kind <> all($4) then false
    when exists (select from ${shortestOf('kind', COMMON)} e where e.terms @@ wanted.terms offset ${COMMON / 10}) then true
    else search_is_common($1, kind, wanted.terms, ${COMMON}) end`);

const anyOf = (queries: string) =>
  `(select string_agg(format('(%s)', query), '|') from (${queries}) q(query) where query is not null)`;

/** Returns no row if the shortest entries do not fill the page. The cases mirror those of `SCORE`. */
const findShortlist = plannedStatement<
  [...Words, type: SearchType, taskProjectIds: string[], limit: number, ...After],
  object
>(`
  with ${QUERY},
  shortest as materialized (
    select h.* from (
      select e.*, ${SCORE} as score
      from ${shortestOf('$4', SHORTEST)} e
      where e.terms @@ (select terms from wanted) order by size, id desc offset 0
    ) h, ${recordOfHit('$5', `'{}'`)} r
    where ${ranksAfter('$7', '$8', '$9')}
    order by size, id desc limit $6::int + ${SPARE}
  )
  select type, array(select id from shortest) as ids,
    ${anyOf(`
      select case when title_terms @@ start or terms @@ whole then null when terms @@ start then whole
                  when terms @@ part then start else coalesce(start || part, start) end from words
      union all select whole from compounds where not terms @@ whole`)} as anywhere,
    ${anyOf(`
      select case when title_terms @@ whole then null when title_terms @@ start then whole when terms @@ start then start
                  when title_terms @@ part then null else part end from words where type = 'TASK'`)} as "inTitle"
  from (select * from shortest order by score desc, size, id desc offset $6 limit 1) past_the_page`);

/** For each type in which the query is common, the entries to rank and what an entry needs to beat them. As JSON. */
export async function findShortlists(sql: Sql, search: Search, limit: number, after: After): Promise<string> {
  const [guildId, query, operator, taskProjectIds, , types] = search;
  const shortlists = [];
  for (const { type } of await findCommonTypes(sql, guildId, query, operator, types))
    shortlists.push(
      ...(await findShortlist(sql, guildId, query, operator, type, taskProjectIds, limit, ...after)),
    );
  return JSON.stringify(shortlists);
}
