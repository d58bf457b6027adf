import { LockMode } from '@mikro-orm/core';
import { Password } from '../../../../entities/password';
import { PasswordReset } from '../../../../entities/password-reset';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { SignInInput, SignInLinkRequestArgs } from '../../../../schema/session';
import { HOUR, later } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { addressKey } from '../../../platform/mail-address';
import { passwordMatches } from '../../../platform/passwords';
import { lockAccounts } from '../../kernel/accounts.sql';
import { type Context, unauthenticated } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { changeAddress } from './addresses';
import { requirePasswordSignIn } from './password-sign-in';
import { limitClient, limitMailTo, limitPasswordAttempts } from './rate-limits';
import { endAllAccess } from './recovery';
import { requireOwnPage, startSession } from './sessions';
import { findSignInLink } from './sign-in-links';
import { mailSignInLink } from './sign-in-links.jobs';
import { passwordHashOf, usersAt } from './users';

/** The same for an unknown address, a wrong password and a disabled account. */
const wrongPassword = () => unauthenticated('The address or the password is wrong.');

/** Of the accounts at an address, the one with this password. It takes as long if there is none. */
async function accountWith({ services: { db } }: Context, { email, password }: SignInInput) {
  const users = await usersAt(db, email);
  for (const user of users.length > 0 ? users : [undefined]) {
    const hash = user && (await passwordHashOf(db, user.id));
    if ((await passwordMatches(password, hash)) && user && !user.disabled) return { user, hash };
  }
  throw wrongPassword();
}

export async function signIn(ctx: Context, given: Unchecked<SignInInput>) {
  requireOwnPage(ctx);
  requirePasswordSignIn(ctx, 'password');
  const input = validateInput(SignInInput, given);
  await limitClient(ctx);
  await limitPasswordAttempts(ctx, addressKey(input.email));
  const { user, hash } = await accountWith(ctx, input);

  return inAccounts(
    ctx,
    async (sql) => {
      // A password that was changed while it was being checked must not leave a session behind.
      const unchanged = await sql.em.findOne(
        Password,
        { userId: user.id, hash },
        { lockMode: LockMode.PESSIMISTIC_READ },
      );
      if (!unchanged) throw wrongPassword();
      return startSession(ctx, sql, user.id);
    },
    { secret: true, isPublic: true },
  );
}

export async function signInWithLink(ctx: Context, token: string) {
  requireOwnPage(ctx);
  await limitClient(ctx);
  return inAccounts(
    ctx,
    async (sql) => {
      const link = await findSignInLink(ctx, token, sql);
      if (link) await lockAccounts(sql, [link.userId]);
      // Of requests that race for a link, only one deletes it.
      if (!link || (await sql.em.nativeDelete(SignInLink, { hash: link.hash })) === 0)
        throw new AppError('NOT_FOUND', 'This link has been used or has expired. Ask for a new one.');
      if (link.isRecovery) await endAllAccess(ctx, sql, link.userId);
      if (link.email)
        await changeAddress(ctx, sql, await sql.em.findOneOrFail(User, link.userId), link.email);

      const session = await startSession(ctx, sql, link.userId);
      sql.em.create(PasswordReset, { credentialId: session.id, expiresAt: later(ctx.now, HOUR) });
      return session;
    },
    { secret: true, isPublic: true },
  );
}

/** Answers alike whether or not the address has an account. */
export async function requestSignInLink(
  ctx: Context,
  given: Unchecked<SignInLinkRequestArgs>,
): Promise<boolean> {
  requirePasswordSignIn(ctx, 'email');
  const input = validateInput(SignInLinkRequestArgs, given);
  await limitClient(ctx);
  await limitMailTo(ctx, input.email, 'sign-in');
  await inAccounts(ctx, (sql) => mailSignInLink.enqueue({ sql, services: ctx.services }, input), {
    isPublic: true,
  });
  return true;
}
