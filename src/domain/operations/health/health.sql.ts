import type { Instant } from '../../../../entities/columns';
import { statement } from '../../../platform/database/statement';

/** The members' live API keys that reach the guild and have made at least this many requests in the hour or month. */
export const countBusyKeys = statement<
  [guildId: string, now: Instant, hour: string, hourly: number, monthly: number],
  { count: number }
>(`
  select count(*) from members m
  join credentials k on k.user_id = m.id and k.kind = 'API_KEY' and coalesce(k.guild_id, $1) = $1
  join credential_usage n on n.credential_id = k.id
  where m.guild_id = $1 and (k.expires_at is null or k.expires_at > $2)
    and ((n.hour = $3 and n.hourly >= $4) or (n.month = left($3, 7) and n.monthly >= $5))`);
