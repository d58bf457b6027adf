import { PasswordReset } from '../../../../entities/password-reset';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { ViewerUpdateInput } from '../../../../schema/user';
import type { Sql, Transaction } from '../../../platform/database/database';
import { invalid } from '../../../platform/errors';
import { isSameAddress } from '../../../platform/mail-address';
import { passwordMatches } from '../../../platform/passwords';
import { type Context, requireFullCredential } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { askToVerify, cancelPendingAddress, changeAddress, tellOfChange } from './addresses';
import { announceName } from './announce-name';
import { hashNewPassword } from './password-sign-in';
import { limitMailTo, limitPasswordAttempts } from './rate-limits';
import { passwordHashOf, storePassword, viewerOf } from './users';

export const hasPassword = async (ctx: Context, userId: string, sql: Sql = ctx.services.db) =>
  (await passwordHashOf(sql, userId)) !== undefined;

export async function needsCurrentPassword(ctx: Context, userId: string, sql: Sql = ctx.services.db) {
  if (!ctx.services.settings.PASSWORD_SIGN_IN) return false;
  const reset = { credentialId: ctx.caller.credentialId, expiresAt: { $gt: ctx.now } };
  return (await hasPassword(ctx, userId, sql)) && (await sql.em.count(PasswordReset, reset)) === 0;
}

/** An address is as good as a password, so a browser left open must not be enough to change either. */
export async function flawInCurrentPassword(
  ctx: Context,
  given: string | null | undefined,
  purpose = 'for a new address or password',
): Promise<string | undefined> {
  const { userId } = ctx.caller;
  if (!(await needsCurrentPassword(ctx, userId))) return undefined;
  if (!given) return `is required ${purpose}, unless you sign in by link`;
  await limitPasswordAttempts(ctx, userId);
  return (await passwordMatches(given, await passwordHashOf(ctx.services.db, userId)))
    ? undefined
    : 'is wrong';
}

/** A sign-in by link is good for one new password. */
export async function notePasswordChange(ctx: Context, sql: Transaction, user: User): Promise<void> {
  await sql.em.nativeDelete(PasswordReset, { credentialId: ctx.caller.credentialId });
  await tellOfChange(ctx, sql, user, 'password');
}

export async function updateViewer(ctx: Context, given: Unchecked<ViewerUpdateInput>): Promise<User> {
  const { userId, credentialId } = requireFullCredential(ctx);
  const { name, password, currentPassword, ...input } = validateInput(ViewerUpdateInput, given);
  const viewer = await viewerOf(ctx);
  const keepsAddress = input.email !== undefined && isSameAddress(input.email, viewer?.email ?? null);
  const address = keepsAddress ? undefined : input.email;
  // Asking again for the address given at sign-up changes nothing but the link.
  const isNewAddress =
    address !== undefined && (address === null || !isSameAddress(address, viewer?.unverifiedEmail ?? null));
  const flaw = isNewAddress || password ? await flawInCurrentPassword(ctx, currentPassword) : undefined;
  if (address && !flaw) await limitMailTo(ctx, address, 'verification');
  const hash = password && !flaw && (await hashNewPassword(ctx, password));

  const updated = await inAccounts(ctx, async (sql) => {
    // Only here, since to a replay under an idempotency key the current password has become the old one.
    if (flaw) throw invalid('currentPassword', flaw);
    const user = await sql.em.findOneOrFail(User, userId);
    if (name) user.name = name;
    if (hash) {
      await storePassword(sql, userId, hash, credentialId);
      await notePasswordChange(ctx, sql, user);
      sql.onCommit.push(ctx.services.streams.wakeAll);
    }
    if (address) await askToVerify(ctx, sql, user, address);
    else if (address === null) await changeAddress(ctx, sql, user, null);
    else if (keepsAddress) await cancelPendingAddress(sql, userId);
    return user;
  });
  if (updated.name !== viewer?.name) await announceName(ctx, userId);
  return updated;
}
