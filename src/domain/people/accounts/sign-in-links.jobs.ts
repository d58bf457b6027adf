import type { Transaction } from '../../../platform/database/database';
import type { Mail } from '../../../platform/mailer';
import { Job } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { deliverMail } from '../../messages/mail/deliver-mail';
import { recoveryMail, signInMail } from './account-mails';
import { lockUsersAt } from './addresses';
import { isRecoverable } from './recovery';
import { issueSignInLink } from './sign-in-links';

/** The link goes to the address as the account has it, whichever spelling was asked with. */
async function linkMailFor(ctx: Context, sql: Transaction, address: string): Promise<Mail | undefined> {
  const [user] = await lockUsersAt(sql, address);
  if (!user || user.disabled) return undefined;
  if (user.email) return signInMail(user.email, issueSignInLink(ctx, sql, user.id));
  const email = user.unverifiedEmail;
  if (!email || !isRecoverable(user)) return undefined;
  return recoveryMail(email, user.name, issueSignInLink(ctx, sql, user.id, { email, isRecovery: true }));
}

/**
 * The account is looked up here, so the request takes as long whether or not there is one. The link is made here, so
 * it is never stored, and its hour begins when the mail leaves.
 */
export const mailSignInLink = new Job<{ email: string }>(
  'mail-sign-in-link',
  async (ctx, { email }) => {
    const mail = await inAccounts(ctx, (sql) => linkMailFor(ctx, sql, email));
    if (mail) await deliverMail(ctx, mail);
  },
  { maxAttempts: 8, mails: true },
);
