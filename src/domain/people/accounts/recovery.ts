import { CalendarFeed } from '../../../../entities/calendar-feed';
import type { Row } from '../../../../entities/columns';
import { Credential } from '../../../../entities/credential';
import { Password } from '../../../../entities/password';
import type { User } from '../../../../entities/user';
import { Webhook } from '../../../../entities/webhook';
import { WebhookSubscription } from '../../../../entities/webhook-subscription';
import type { Transaction } from '../../../platform/database/database';
import type { Context } from '../../kernel/context';
import { dropIdentities } from './former-identities';
import { dropSignInLinks } from './users';

// Anyone can sign up with any address. Whoever proves later that it is theirs, but does not know the password, has
// either forgotten it or was impersonated. So they get the account, and whoever held it keeps nothing.

export const isRecoverable = (user: Row<User>) =>
  !user.email && !user.disabled && !user.isOperator && !user.unverifiedEmailReplaced;

/** Ends every way into an account, and every way for its data to get out. The account must be locked. */
export async function endAllAccess(ctx: Context, sql: Transaction, userId: string): Promise<void> {
  // The password goes first: that waits for a sign-in under way, whose session then goes with the rest.
  await sql.em.nativeDelete(Password, { userId });
  await dropIdentities(sql, { userId });
  for (const entity of [Credential, CalendarFeed])
    await sql.em.nativeDelete<{ userId: string }>(entity, { userId });
  await dropSignInLinks(sql, userId);
  await sql.em.nativeDelete(WebhookSubscription, { creatorId: userId });
  await sql.em.nativeUpdate(Webhook, { setterId: userId }, { setterId: null });
  sql.onCommit.push(ctx.services.streams.wakeAll);
}
