import { Job } from '../../kernel/background';
import { inAccounts } from '../../kernel/write';
import { deliverMail } from '../../messages/mail/deliver-mail';
import { signInMail } from './account-mails';
import { issueSignInLink } from './sign-in-links';
import { findUser } from './users';

/**
 * The account is looked up here, so the request takes as long whether or not there is one. The link is made here, so
 * it is never stored, and its hour begins when the mail leaves.
 */
export const mailSignInLink = new Job<{ email: string }>(
  'mail-sign-in-link',
  async (ctx, { email }) => {
    const user = await findUser(ctx.services.db, { email });
    if (!user || user.disabled) return;
    const url = await inAccounts(ctx, (sql) => issueSignInLink(ctx, sql, user.id));
    await deliverMail(ctx, signInMail(email, url));
  },
  { maxAttempts: 8, mails: true },
);
