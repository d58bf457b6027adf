import { LockMode } from '@mikro-orm/core';
import { Password } from '../../../../entities/password';
import { PasswordReset } from '../../../../entities/password-reset';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { email } from '../../../../schema/rules';
import { SignInInput, SignInLinkRequestArgs } from '../../../../schema/session';
import { HOUR, later } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { passwordMatches } from '../../../platform/passwords';
import { type Context, unauthenticated } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { changeAddress } from './own-account';
import { limitClient, limitMailTo, limitPasswordAttempts } from './rate-limits';
import { requireOwnPage, startSession } from './sessions';
import { findSignInLink } from './sign-in-links';
import { mailSignInLink } from './sign-in-links.jobs';
import { findUser, passwordHashOf } from './users';

/** The same for an unknown address, a wrong password and a disabled account. */
const wrongPassword = () => unauthenticated('The address or the password is wrong.');

export async function signIn(ctx: Context, given: Unchecked<SignInInput>) {
  requireOwnPage(ctx);
  const { email, password } = validateInput(SignInInput, given);
  await limitClient(ctx);
  await limitPasswordAttempts(ctx, email);

  const { db } = ctx.services;
  const user = (await findUser(db, { email })) ?? (await findUser(db, { unverifiedEmail: email }));
  const hash = user && (await passwordHashOf(db, user.id));
  if (!(await passwordMatches(password, hash)) || !user || user.disabled) throw wrongPassword();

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
    { secret: true },
  );
}

export async function signInWithLink(ctx: Context, token: string) {
  requireOwnPage(ctx);
  await limitClient(ctx);
  return inAccounts(
    ctx,
    async (sql) => {
      const link = await findSignInLink(ctx, token, sql);
      // Of requests that race for a link, only one deletes it.
      if (!link || (await sql.em.nativeDelete(SignInLink, { hash: link.hash })) === 0)
        throw new AppError('NOT_FOUND', 'This link has been used or has expired. Ask for a new one.');
      if (link.email)
        await changeAddress(ctx, sql, await sql.em.findOneOrFail(User, link.userId), link.email);

      const session = await startSession(ctx, sql, link.userId);
      sql.em.create(PasswordReset, { credentialId: session.id, expiresAt: later(ctx.now, HOUR) });
      return session;
    },
    { secret: true },
  );
}

/** Answers alike whether or not the address has an account. */
export async function requestSignInLink(
  ctx: Context,
  given: Unchecked<SignInLinkRequestArgs>,
): Promise<boolean> {
  const input = validateInput(SignInLinkRequestArgs, given);
  await limitClient(ctx);
  await limitMailTo(ctx, input.email, 'sign-in');
  await inAccounts(ctx, (sql) => mailSignInLink.enqueue({ sql, services: ctx.services }, input));
  return true;
}
