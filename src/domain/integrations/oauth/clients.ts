import { LockMode } from '@mikro-orm/postgresql';
import type { Row } from '../../../../entities/columns';
import { OAuthClient } from '../../../../entities/oauth-client';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { OAuthClientCreateInput, OAuthClientUpdateInput } from '../../../../schema/oauth';
import type { Sql, Transaction } from '../../../platform/database/database';
import { AppError, invalid, notFound } from '../../../platform/errors';
import { isUuid, newId } from '../../../platform/ids';
import { digest, newSecret } from '../../../platform/secrets';
import { type Context, requireFirstParty } from '../../kernel/context';
import { apply } from '../../kernel/diff';
import { inAccounts } from '../../kernel/write';
import { revoke } from '../../people/single-use-tokens/single-use-tokens';

const MAX_CLIENTS = 100;

export const newClientSecret = () => newSecret('ghcs_');

/** What any user may know of an app. */
export const outlineOf = ({ id, name, ownerId, metadataUrl }: Row<OAuthClient>) => ({
  id,
  name,
  selfRegistered: ownerId === null,
  publisher: metadataUrl && new URL(metadataUrl).host,
});

const ownersViewOf = (client: Row<OAuthClient>) => ({
  ...outlineOf(client),
  redirectUris: client.redirectUris,
  requiresSecret: client.secretHash !== null,
});

export const findClients = (
  { em }: Sql,
  where: { id: string | string[] } | { ownerId: string } | { metadataUrl: string },
) => em.createQueryBuilder(OAuthClient).where(where).orderBy({ id: 'asc' }).execute<Row<OAuthClient>[]>();

/** An id that came as Basic may hold anything, also a NUL, which the database refuses to compare. */
const named = (id: string) => (isUuid(id) ? { id } : { metadataUrl: id.includes('\0') ? '' : id });

export const findClient = async (sql: Sql, id: string) => (await findClients(sql, named(id)))[0];

/** A client as the one transaction that may change it, or as one of many that rely on its staying as it is. */
export async function lockClient({ em }: Transaction, id: string, purpose: 'change' | 'use') {
  const lockMode = purpose === 'change' ? LockMode.PESSIMISTIC_WRITE : LockMode.PESSIMISTIC_READ;
  return em.findOne(OAuthClient, named(id), { lockMode });
}

export async function listClients(ctx: Context) {
  return (await findClients(ctx.services.db, { ownerId: requireFirstParty(ctx).userId })).map(ownersViewOf);
}

export async function lookUpClient(ctx: Context, id: string) {
  const client = await findClient(ctx.services.db, id);
  if (!client) return null;
  const { userId, kind } = ctx.caller;
  return client.ownerId === userId && kind !== 'ACCESS_TOKEN' ? ownersViewOf(client) : outlineOf(client);
}

export function createClient(ctx: Context, given: Unchecked<OAuthClientCreateInput>) {
  const { userId: ownerId } = requireFirstParty(ctx);
  const { requiresSecret = true, ...input } = validateInput(OAuthClientCreateInput, given);
  const secret = requiresSecret ? newClientSecret() : null;
  const create = async ({ em }: Transaction) => {
    if ((await em.count(OAuthClient, { ownerId })) >= MAX_CLIENTS)
      throw new AppError('QUOTA_EXCEEDED', `A user can own ${MAX_CLIENTS} OAuth clients. Delete one first.`);
    const fields = { id: newId(), ownerId, secretHash: secret && digest(secret), createdAt: ctx.now };
    const client = Object.assign(new OAuthClient(), input, fields);
    em.persist(client);
    return { client: ownersViewOf(client), secret };
  };
  return inAccounts(ctx, create, { secret: requiresSecret });
}

async function ownClient(ctx: Context, sql: Transaction, id: string): Promise<OAuthClient> {
  const { userId, boundGuildId } = requireFirstParty(ctx);
  if (boundGuildId)
    throw new AppError(
      'INSUFFICIENT_SCOPE',
      'An app reaches every guild, so a key bound to one cannot change it.',
    );
  const client = await lockClient(sql, id, 'change');
  if (client?.ownerId !== userId) throw notFound('OAuth client');
  return client;
}

/** Whatever was granted under the old secret, or under none, ends. */
async function setSecret(ctx: Context, sql: Transaction, client: OAuthClient, secret: string | null) {
  client.secretHash = secret && digest(secret);
  await revoke(ctx, sql, { clientId: client.id });
}

/** A client that becomes confidential gets a secret that nobody knows, until its owner rotates it. */
export const updateClient = (ctx: Context, id: string, given: Unchecked<OAuthClientUpdateInput>) =>
  inAccounts(ctx, async (sql) => {
    const client = await ownClient(ctx, sql, id);
    const { requiresSecret, ...patch } = validateInput(OAuthClientUpdateInput, given);
    apply(client, patch);
    if (requiresSecret === (client.secretHash === null))
      await setSecret(ctx, sql, client, requiresSecret ? newClientSecret() : null);
    return ownersViewOf(client);
  });

export const rotateClientSecret = (ctx: Context, id: string) =>
  inAccounts(
    ctx,
    async (sql) => {
      const client = await ownClient(ctx, sql, id);
      if (!client.secretHash) throw invalid('clientId', 'names a public client, which has no secret');
      const secret = newClientSecret();
      await setSecret(ctx, sql, client, secret);
      return { client: ownersViewOf(client), secret };
    },
    { secret: true },
  );

export const deleteClient = (ctx: Context, id: string) =>
  inAccounts(ctx, async (sql) => {
    const client = await ownClient(ctx, sql, id);
    await revoke(ctx, sql, { clientId: client.id });
    sql.em.remove(client);
    return client.id;
  });
