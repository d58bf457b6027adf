import type { Row } from '../../../../entities/columns';
import { Credential, SCOPES } from '../../../../entities/credential';
import { notFound } from '../../../platform/errors';
import { type Context, requireFirstParty } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { revoke } from '../../people/single-use-tokens/single-use-tokens';
import { findClient, findClients, outlineOf } from './clients';

/** A key that is bound to a guild manages only the grants bound to the same. */
function ownGrants(ctx: Context) {
  const { userId, boundGuildId } = requireFirstParty(ctx);
  return { userId, ...(boundGuildId && { guildId: boundGuildId }) };
}

/** One entry for each app, however often the caller has authorised it. */
export async function listAuthorisedApps(ctx: Context) {
  const { db } = ctx.services;
  const grants = await db.em
    .createQueryBuilder(Credential)
    .where({ ...ownGrants(ctx), clientId: { $ne: null } })
    .andWhere({ $or: [{ expiresAt: null }, { expiresAt: { $gt: ctx.now } }] })
    .orderBy({ id: 'asc' })
    .execute<Row<Credential>[]>();
  const clients = await findClients(db, {
    id: [...new Set(grants.flatMap(({ clientId }) => clientId ?? []))],
  });
  return clients.map((client) => {
    const own = grants.filter(({ clientId }) => clientId === client.id);
    const scopes = SCOPES.filter((scope) => own.some((grant) => grant.scopes.includes(scope)));
    const guildIds = [...new Set(own.map(({ guildId }) => guildId))];
    return {
      client: outlineOf(client),
      scopes,
      guildIds: guildIds.includes(null) ? null : guildIds,
      createdAt: own[0]?.createdAt,
    };
  });
}

/** Ends what the caller has granted an app. The app's own token may do so, whatever its scopes. */
export const revokeAccess = (ctx: Context, id: string) =>
  inAccounts(ctx, async (sql) => {
    const { parentId, userId } = ctx.caller;
    const client = await findClient(sql, id);
    const isTheApp =
      client && parentId && (await sql.em.count(Credential, { id: parentId, clientId: client.id })) > 0;
    const whose = isTheApp ? { userId } : ownGrants(ctx);
    if (!isTheApp) ctx.requireScope('delete');
    if (!client) throw notFound('OAuth client');
    await revoke(ctx, sql, { ...whose, clientId: client.id });
    return client.id;
  });
