import { LockMode } from '@mikro-orm/core';
import { Credential, SCOPES } from '../../../../entities/credential';
import { Member } from '../../../../entities/member';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { ApiKeyCreateInput } from '../../../../schema/user';
import type { Transaction } from '../../../platform/database/database';
import { AppError, invalid, notFound, reservedTo, unknownReference } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { newSecret, sameSecret } from '../../../platform/secrets';
import { type Caller, type Context, requireFirstParty, requireOperator } from '../../kernel/context';
import { pageById, type PageRequest } from '../../kernel/paging';
import { inAccounts } from '../../kernel/write';
import { readInstant } from '../../text/parse-times';
import { issueCredential } from './credentials';
import { findUser } from './users';

export const newApiKey = () => newSecret('ghk_');

const exceeds = (what: string) =>
  new AppError('INSUFFICIENT_SCOPE', `A key cannot exceed the ${what} of the key that makes it.`);

/** What is not asked for is inherited from the maker, and nothing may exceed it. A sign-in's end is not inherited. */
function termsFor(ctx: Context, maker: Caller, input: ApiKeyCreateInput) {
  const scopes = SCOPES.filter((scope) => (input.scopes ?? maker.scopes).includes(scope));
  const guildId = input.guildId ?? maker.boundGuildId;
  const makersEnd = maker.kind === 'SESSION' ? null : maker.expiresAt;
  const expiresAt = readInstant('expiresAt', input.expiresAt, 'UTC') ?? makersEnd;

  if (scopes.some((scope) => !maker.scopes.includes(scope))) throw exceeds('scopes');
  if (maker.boundGuildId && guildId !== maker.boundGuildId) throw exceeds('guild');
  if (makersEnd && expiresAt && expiresAt > makersEnd) throw exceeds('expiry');
  if (expiresAt && expiresAt <= ctx.now) throw invalid('expiresAt', 'must be in the future');
  return { scopes, guildId, expiresAt };
}

/** The member's removal, which ends their keys for the guild, then either came first or waits for this key. */
export const holdMembership = ({ em }: Transaction, guildId: string, id: string) =>
  em.findOne(Member, { guildId, id }, { lockMode: LockMode.PESSIMISTIC_READ });

export async function createApiKey(ctx: Context, given: Unchecked<ApiKeyCreateInput>) {
  const maker = requireFirstParty(ctx);
  const input = validateInput(ApiKeyCreateInput, given);
  const userId = input.userId ?? maker.userId;
  if (userId !== maker.userId) requireOperator(ctx);
  const terms = termsFor(ctx, maker, input);
  const key = newApiKey();

  const apiKey = await inAccounts(
    ctx,
    async (sql) => {
      if (!(await findUser(sql, { id: userId }))) throw unknownReference('userId', 'a user');
      if (terms.guildId && !(await holdMembership(sql, terms.guildId, userId))) {
        throw unknownReference('guildId', "a guild that the key's user is a member of");
      }
      return issueCredential(sql, ctx.now, { ...terms, kind: 'API_KEY', userId, name: input.name }, key);
    },
    { secret: true, asOperator: userId !== maker.userId },
  );
  if (userId !== maker.userId) {
    ctx.services.log.warn(
      { operatorId: maker.userId, userId, keyId: apiKey.id },
      'an operator made a key for another user',
    );
  }
  return { apiKey, key };
}

/** A key that is bound to a guild manages only the keys bound to the same. */
function ownKeys(ctx: Context) {
  const { userId, boundGuildId } = requireFirstParty(ctx);
  return { userId, kind: 'API_KEY' as const, ...(boundGuildId && { guildId: boundGuildId }) };
}

export const listApiKeys = (ctx: Context, request: PageRequest) =>
  pageById(
    () => ctx.services.db.em.createQueryBuilder(Credential).select('*').where(ownKeys(ctx)),
    isUuid,
    request,
  );

export const deleteApiKey = (ctx: Context, keyId: string) =>
  inAccounts(ctx, async (sql) => {
    const own = ownKeys(ctx);
    if (!isUuid(keyId) || (await sql.em.nativeDelete(Credential, { ...own, id: keyId })) === 0)
      throw notFound('API key');
    sql.onCommit.push(ctx.services.streams.wakeAll);
    return keyId;
  });

/** The counts of the credential that the request presents. If `key` is given, it must be that one. */
export function usageOf(ctx: Context, key?: string | null) {
  const { usage } = ctx.caller;
  const presented = ctx.origin.authorization?.trim().split(' ').at(-1) ?? '';
  if (key != null && !sameSecret(key, presented))
    throw reservedTo('SELF', 'A key can only ask for its own usage.');
  const { max_hourly_usage: maxHourly, max_monthly_usage: maxMonthly } = ctx.services.plans;
  return { hourly: usage.hourly, monthly: usage.monthly, maxHourly, maxMonthly };
}
