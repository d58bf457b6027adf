import type { Instant } from '../../../entities/columns';
import type { IdempotencyKey } from '../../../entities/idempotency-key';
import { statement } from '../../platform/database/statement';

/** Returns a row when the key was free or had expired. Waits for a racing claim to commit or roll back. */
export const claimKey = statement<
  [
    caller: string,
    key: string,
    fingerprint: string,
    guildId: string | null,
    expiresAt: Instant,
    now: Instant,
  ],
  object
>(`
  insert into idempotency_keys as k (caller, key, fingerprint, guild_id, expires_at) values ($1, $2, $3, $4, $5)
  on conflict (caller, key) do update
    set fingerprint = $3, guild_id = $4, expires_at = $5, outcome = null, answer = null
    where k.expires_at <= $6
  returning 1`);

export const findKey = statement<
  [caller: string, key: string],
  Pick<IdempotencyKey, 'fingerprint' | 'outcome'> & { answerStart: string | null }
>(`
  select fingerprint, outcome, left(answer, 100) as "answerStart" from idempotency_keys where caller = $1 and key = $2`);

export const storeOutcome = statement<[caller: string, key: string, outcome: string]>(`
  update idempotency_keys set outcome = $3 where caller = $1 and key = $2`);

/** The first answer to be stored wins, and is returned. */
export const storeAnswer = statement<
  [caller: string, key: string, answer: string | null],
  { answer: string | null }
>(`
  update idempotency_keys set answer = coalesce(answer, $3) where caller = $1 and key = $2 returning answer`);
