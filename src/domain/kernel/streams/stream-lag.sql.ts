import type { Instant } from '../../../../entities/columns';
import { statement } from '../../../platform/database/statement';

/** How far the slowest of these readers is behind: in changes, and by the time of the first that it lacks. Not for callers. */
export const measureStreamLag = statement<[positions: string], { changes: number; since: Instant | null }>(`
  select coalesce(max(c.counter - p.seq), 0) as changes, min(n.at) as since
  from json_to_recordset($1) as p("guildId" text, seq bigint)
  join guild_counters c on c.guild_id = p."guildId"
  left join changes n on n.guild_id = c.guild_id and n.seq = p.seq + 1`);
