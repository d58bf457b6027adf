import { SingleUseToken } from '../../../../entities/single-use-token';
import { DAY, HOUR, later } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';

/** After this long, a replayed secret is merely unknown and no longer ends its grant. */
const REMEMBER_MS = 30 * DAY;

export const dropSpentSingleUseTokens = new Sweep('drop-spent-vouchers', HOUR, async ({ services, now }) => {
  await services.db.em.nativeDelete(SingleUseToken, { spentAt: { $lte: later(now, -REMEMBER_MS) } });
});
