import type { Instant } from '../../../entities/columns';
import { statement } from '../../platform/database/statement';

export const countAttempt = statement<
  [key: string, now: Instant, windowEnd: Instant],
  { attempts: number; expiresAt: Instant }
>(`
  insert into throttles as t values ($1, 1, $3)
  on conflict (key) do update set
    attempts = case when t.expires_at > $2 then t.attempts + 1 else 1 end,
    expires_at = case when t.expires_at > $2 then t.expires_at else $3 end
  returning attempts, expires_at as "expiresAt"`);
