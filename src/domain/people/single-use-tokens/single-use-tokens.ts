import { LockMode } from '@mikro-orm/postgresql';
import type { Instant } from '../../../../entities/columns';
import { Credential } from '../../../../entities/credential';
import { SingleUseToken, type SingleUseTokenKind } from '../../../../entities/single-use-token';
import { User } from '../../../../entities/user';
import { later } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { digest } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { issueCredential } from '../accounts/credentials';

// What OAuth apps and chat links share: a grant is offered with a short-lived code, and begins when that is redeemed.

type SingleUseTokenTerms = Pick<SingleUseToken, 'kind'> &
  Partial<Pick<SingleUseToken, 'redirectUri' | 'codeChallenge'>>;

interface Offer {
  terms: Pick<Credential, 'name' | 'scopes' | 'guildId' | 'clientId'> & Partial<Pick<Credential, 'audience'>>;
  singleUse: SingleUseTokenTerms;
  code: string;
  codeLifeMs: number;
}

export const earliest = (instant: Instant, other: Instant | null) =>
  other && other < instant ? other : instant;

export function issueSingleUseToken(
  sql: Transaction,
  secret: string,
  terms: SingleUseTokenTerms & Pick<SingleUseToken, 'grantId' | 'grantEndsAt'>,
): void {
  sql.em.persist(Object.assign(new SingleUseToken(), terms, { hash: digest(secret) }));
}

/** Makes a grant of the caller's that never outlasts their key. A sign-in's end is not inherited. Returns the code's end. */
export function offerGrant({ caller, now }: Context, sql: Transaction, offer: Offer): Instant {
  const grantEndsAt = caller.kind === 'SESSION' ? null : caller.expiresAt;
  const expiresAt = earliest(later(now, offer.codeLifeMs), grantEndsAt);
  const grant = issueCredential(sql, now, {
    ...offer.terms,
    kind: 'GRANT',
    userId: caller.userId,
    expiresAt,
  });
  issueSingleUseToken(sql, offer.code, { ...offer.singleUse, grantId: grant.id, grantEndsAt });
  return expiresAt;
}

/** A token, spent or not, with its living grant. The grant is locked, so redeeming and revoking take turns. */
export async function lockSingleUseToken(
  { em }: Transaction,
  now: Instant,
  kind: SingleUseTokenKind,
  secret: string,
) {
  const where = { kind, hash: digest(secret) };
  const seen = await em.findOne(SingleUseToken, where);
  const grant =
    seen && (await em.findOne(Credential, seen.grantId, { lockMode: LockMode.PESSIMISTIC_WRITE }));
  if (!grant || (grant.expiresAt && grant.expiresAt <= now)) return undefined;
  if ((await em.count(User, { id: grant.userId, disabled: false })) === 0) return undefined;
  // Read again: whoever held the lock before may have spent it.
  return { grant, singleUse: await em.findOneOrFail(SingleUseToken, where, { refresh: true }) };
}

export function redeem(
  { grant, singleUse }: { grant: Credential; singleUse: SingleUseToken },
  now: Instant,
): void {
  singleUse.spentAt = now;
  grant.expiresAt = singleUse.grantEndsAt;
}

/** Ends credentials with all their tokens, and the subscriptions that run under them. */
export async function revoke(
  ctx: Context,
  sql: Transaction,
  where: { id: string | string[] } | { clientId: string; userId?: string; guildId?: string },
): Promise<void> {
  await sql.em.nativeDelete(Credential, where);
  sql.onCommit.push(ctx.services.streams.wakeAll);
}
