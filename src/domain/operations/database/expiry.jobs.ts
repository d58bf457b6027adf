import { Credential } from '../../../../entities/credential';
import { IdempotencyKey } from '../../../../entities/idempotency-key';
import { RateLimitWindow } from '../../../../entities/rate-limit-window';
import { SignInLink } from '../../../../entities/sign-in-link';
import { HOUR } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';

/** Expired rows are refused when read; this only frees their space. Expired API keys stay, for their owners to see. */
export const dropExpired = new Sweep('drop-expired', HOUR, async ({ services: { db }, now }) => {
  const expired = { expiresAt: { $lte: now } };
  for (const entity of [IdempotencyKey, SignInLink, RateLimitWindow])
    await db.em.nativeDelete<object>(entity, expired);
  await db.em.nativeDelete(Credential, { ...expired, kind: { $ne: 'API_KEY' } });
});
