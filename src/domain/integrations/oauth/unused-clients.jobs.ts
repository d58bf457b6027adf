import { Credential } from '../../../../entities/credential';
import { OAuthClient } from '../../../../entities/oauth-client';
import { DAY, HOUR, later } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';

/** An app keeps its `client_id`, and may come back with it long after its last grant has ended. */
const KEPT_AFTER_USE_MS = 90 * DAY;

/** Drops the apps without an owner that nobody has authorised. One with an owner has no expiry. */
export const dropUnusedClients = new Sweep('drop-unused-oauth-clients', HOUR, async ({ services, now }) => {
  const { em } = services.db;
  const authorised = em
    .createQueryBuilder(Credential)
    .select('clientId')
    .where({ clientId: { $ne: null }, $or: [{ expiresAt: null }, { expiresAt: { $gt: now } }] });
  const expiresAt = later(now, KEPT_AFTER_USE_MS);
  await em
    .createQueryBuilder(OAuthClient)
    .update({ expiresAt })
    .where({ id: { $in: authorised.getKnexQuery() }, expiresAt: { $lt: later(expiresAt, -DAY) } })
    .execute();
  await em.nativeDelete(OAuthClient, { expiresAt: { $lte: now } });
});
