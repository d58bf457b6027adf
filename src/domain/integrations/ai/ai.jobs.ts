import { AiReservation } from '../../../../entities/ai-ledger';
import { StoredSummary } from '../../../../entities/stored-summary';
import { HOUR } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';

/** Expired rows already count for nothing; this frees their space. */
export const dropExpiredAiRows = new Sweep('drop-expired-ai-rows', HOUR, async ({ services, now }) => {
  for (const entity of [AiReservation, StoredSummary])
    await services.db.em.nativeDelete<object>(entity, { expiresAt: { $lte: now } });
});
