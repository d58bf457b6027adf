import type { Row } from '../../../../entities/columns';
import { PasswordReset } from '../../../../entities/password-reset';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { email, name } from '../../../../schema/rules';
import { ViewerUpdateInput } from '../../../../schema/user';
import type { Transaction } from '../../../platform/database/database';
import { invalid } from '../../../platform/errors';
import { hashPassword, passwordMatches } from '../../../platform/passwords';
import { type Context, requireFullCredential } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { sendMail } from '../../messages/mail/mail.jobs';
import { changedMail, verificationMail } from './account-mails';
import { announceName } from './announce-name';
import { limitMailTo, limitPasswordAttempts } from './rate-limits';
import { issueSignInLink } from './sign-in-links';
import { passwordHashOf, setAddress, storePassword, viewerOf } from './users';

const addressLinksOf = (userId: string) => ({ userId, email: { $ne: null } });

export async function pendingEmailOf(ctx: Context, user: Row<User>): Promise<string | null> {
  const [link] = await ctx.services.db.em
    .createQueryBuilder(SignInLink)
    .where({ ...addressLinksOf(user.id), expiresAt: { $gt: ctx.now } })
    .execute<Row<SignInLink>[]>();
  return link?.email ?? user.unverifiedEmail;
}

export const hasPassword = async (ctx: Context, userId: string) =>
  (await passwordHashOf(ctx.services.db, userId)) !== undefined;

export async function needsCurrentPassword(ctx: Context, userId: string): Promise<boolean> {
  const reset = { credentialId: ctx.caller.credentialId, expiresAt: { $gt: ctx.now } };
  return (await hasPassword(ctx, userId)) && (await ctx.services.db.em.count(PasswordReset, reset)) === 0;
}

/** An address is as good as a password, so a browser left open must not be enough to change either. */
async function flawInCurrentPassword(
  ctx: Context,
  given: string | null | undefined,
): Promise<string | undefined> {
  const { userId } = ctx.caller;
  if (!(await needsCurrentPassword(ctx, userId))) return undefined;
  if (!given) return 'is required for a new address or password, unless you sign in by link';
  await limitPasswordAttempts(ctx, userId);
  return (await passwordMatches(given, await passwordHashOf(ctx.services.db, userId)))
    ? undefined
    : 'is wrong';
}

/** Whether the address is another account's comes out only for whoever can use the link. */
export async function askToVerify(
  ctx: Context,
  sql: Transaction,
  user: User,
  address: string,
): Promise<void> {
  await sql.em.nativeDelete(SignInLink, addressLinksOf(user.id));
  const url = issueSignInLink(ctx, sql, user.id, address);
  await sendMail.enqueue({ sql, services: ctx.services }, verificationMail(address, user.name, url));
}

async function tellOfChange(ctx: Context, sql: Transaction, { email }: User, what: 'address' | 'password') {
  if (email) await sendMail.enqueue({ sql, services: ctx.services }, changedMail(email, what));
}

export async function changeAddress(ctx: Context, sql: Transaction, user: User, address: string | null) {
  if (address !== user.email) await tellOfChange(ctx, sql, user, 'address');
  await setAddress(sql, user, address);
}

export async function updateViewer(ctx: Context, given: Unchecked<ViewerUpdateInput>): Promise<User> {
  const { userId, credentialId } = requireFullCredential(ctx);
  const { name, password, currentPassword, ...input } = validateInput(ViewerUpdateInput, given);
  const viewer = await viewerOf(ctx);
  const address = input.email === viewer?.email ? undefined : input.email;
  // Asking again for the address given at sign-up changes nothing but the link.
  const isNewAddress = address !== undefined && (address === null || address !== viewer?.unverifiedEmail);
  const flaw = isNewAddress || password ? await flawInCurrentPassword(ctx, currentPassword) : undefined;
  if (address && !flaw) await limitMailTo(ctx, address, 'verification');
  const hash = password && !flaw && (await hashPassword(password));

  const updated = await inAccounts(ctx, async (sql) => {
    // Only here, since to a replay under an idempotency key the current password has become the old one.
    if (flaw) throw invalid('currentPassword', flaw);
    const user = await sql.em.findOneOrFail(User, userId);
    if (name) user.name = name;
    if (hash) {
      await storePassword(sql, userId, hash, credentialId);
      await sql.em.nativeDelete(PasswordReset, { credentialId });
      await tellOfChange(ctx, sql, user, 'password');
      sql.onCommit.push(ctx.services.streams.wakeAll);
    }
    if (address) await askToVerify(ctx, sql, user, address);
    else if (address === null) await changeAddress(ctx, sql, user, null);
    return user;
  });
  if (updated.name !== viewer?.name) await announceName(ctx, userId);
  return updated;
}
