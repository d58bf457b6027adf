import type { Parameters } from '../../platform/database/statement';

/** A condition on `tasks t`: each word of the query begins a word of its text or description. */
export function taskMatches(text: string, values: Parameters, guildId: string): string {
  // `is true` has the hits hashed once. As a join, in a guild without statistics, each task would be compared with each hit.
  return `(t.id in (select id from search_hits(${values.add(guildId)}, ${values.add(text)}, '&'))) is true`;
}
