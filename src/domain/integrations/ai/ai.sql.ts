import type { Instant } from '../../../../entities/columns';
import type { Summary } from '../../../../entities/stored-summary';
import { statement } from '../../../platform/database/statement';

type Account = [guildId: string, userId: string, month: string];

/** Charges an account, opening it if need be, and holds its lock until the transaction ends. */
export const chargeAccount = statement<[...Account, tokens: number]>(`
  insert into ai_accounts as a (guild_id, user_id, month, used_tokens)
  select id, $2, $3, $4 from guilds where id = $1 for key share
  on conflict (guild_id, user_id, month) do update set used_tokens = a.used_tokens + excluded.used_tokens`);

/** One snapshot, so that a call which settles meanwhile counts exactly once. */
export const findBalance = statement<[...Account, now: Instant], { used: number; reserved: number }>(`
  select
    coalesce((select used_tokens from ai_accounts where guild_id = $1 and user_id = $2 and month = $3), 0) as used,
    (select coalesce(sum(tokens), 0) from ai_reservations
     where guild_id = $1 and user_id = $2 and month = $3 and expires_at > $4) as reserved`);

/** Takes the key unless it holds an answer or a living claim. No row comes back if the task is gone. */
export const claimSummary = statement<
  [guildId: string, taskId: string, key: string, claimId: string, now: Instant, until: Instant],
  { claimed: boolean; answer: Summary | null }
>(`
  with task as (select from tasks where guild_id = $1 and id = $2 for key share),
  claim as (
    insert into stored_summaries as s (guild_id, task_id, key, claim_id, expires_at)
    select $1, $2, $3, $4, $6 from task
    on conflict (guild_id, task_id, key) do update set claim_id = $4, answer = null, expires_at = $6
    where s.expires_at <= $5
    returning 1
  )
  select exists (select from claim) as claimed,
    (select answer from stored_summaries where guild_id = $1 and task_id = $2 and key = $3 and expires_at > $5)
  from task`);
