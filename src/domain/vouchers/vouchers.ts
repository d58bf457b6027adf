import { LockMode } from '@mikro-orm/postgresql';
import type { Instant } from '../../../entities/columns';
import { Credential } from '../../../entities/credential';
import { User } from '../../../entities/user';
import { Voucher, type VoucherKind } from '../../../entities/voucher';
import { later } from '../../platform/clock';
import type { Transaction } from '../../platform/database/database';
import { digest } from '../../platform/secrets';
import { issueCredential } from '../accounts/credentials';
import type { Context } from '../kernel/context';

// What OAuth apps and chat links share: a grant is offered with a short-lived code, and begins when that is redeemed.

type VoucherTerms = Pick<Voucher, 'kind'> & Partial<Pick<Voucher, 'redirectUri' | 'codeChallenge'>>;

interface Offer {
  terms: Pick<Credential, 'name' | 'scopes' | 'guildId' | 'clientId'>;
  voucher: VoucherTerms;
  code: string;
  codeLifeMs: number;
}

export const earliest = (instant: Instant, other: Instant | null) =>
  other && other < instant ? other : instant;

export function issueVoucher(
  sql: Transaction,
  secret: string,
  terms: VoucherTerms & Pick<Voucher, 'grantId' | 'grantEndsAt'>,
): void {
  sql.em.persist(Object.assign(new Voucher(), terms, { hash: digest(secret) }));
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
  issueVoucher(sql, offer.code, { ...offer.voucher, grantId: grant.id, grantEndsAt });
  return expiresAt;
}

/** A voucher, spent or not, with its living grant. The grant is locked, so redeeming and revoking take turns. */
export async function lockVoucher({ em }: Transaction, now: Instant, kind: VoucherKind, secret: string) {
  const where = { kind, hash: digest(secret) };
  const seen = await em.findOne(Voucher, where);
  const grant =
    seen && (await em.findOne(Credential, seen.grantId, { lockMode: LockMode.PESSIMISTIC_WRITE }));
  if (!grant || (grant.expiresAt && grant.expiresAt <= now)) return undefined;
  if ((await em.count(User, { id: grant.userId, disabled: false })) === 0) return undefined;
  // Read again: whoever held the lock before may have spent it.
  return { grant, voucher: await em.findOneOrFail(Voucher, where, { refresh: true }) };
}

export function redeem({ grant, voucher }: { grant: Credential; voucher: Voucher }, now: Instant): void {
  voucher.spentAt = now;
  grant.expiresAt = voucher.grantEndsAt;
}

/** Ends credentials with their tokens and vouchers, and the subscriptions that run under them. */
export async function revoke(
  ctx: Context,
  sql: Transaction,
  where: { id: string | string[] } | { clientId: string; userId?: string; guildId?: string },
): Promise<void> {
  await sql.em.nativeDelete(Credential, where);
  sql.onCommit.push(ctx.services.streams.wakeAll);
}
