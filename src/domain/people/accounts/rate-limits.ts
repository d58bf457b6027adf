import { HOUR, MINUTE } from '../../../platform/clock';
import { addressKey } from '../../../platform/mail-address';
import type { Context } from '../../kernel/context';
import { rateLimit } from '../../kernel/rate-limit';

// Commands charge these themselves, so an operation that repeats a field under many aliases pays for each.

const FROM_ONE_CLIENT = { what: 'account requests from this network address', max: 60, windowMs: MINUTE };
const AT_ONE_ACCOUNT = { what: 'password attempts for this account', max: 10, windowMs: 5 * MINUTE };
const TO_ONE_RECIPIENT = { what: 'mails to this address', max: 10, windowMs: HOUR };
const FROM_ONE_USER = { what: 'mails from this account', max: 200, windowMs: HOUR };

export const limitClient = (ctx: Context) => rateLimit(ctx, FROM_ONE_CLIENT, ctx.origin.address);

export const limitPasswordAttempts = (ctx: Context, account: string) =>
  rateLimit(ctx, AT_ONE_ACCOUNT, account);

/** Each purpose is counted apart, so that a flood of invitations cannot keep anyone from signing in. */
export async function limitMailTo(
  ctx: Context,
  address: string,
  purpose: 'sign-in' | 'verification' | 'invitation',
) {
  if (ctx.optionalCaller && purpose !== 'sign-in') await rateLimit(ctx, FROM_ONE_USER, ctx.caller.userId);
  await rateLimit(ctx, TO_ONE_RECIPIENT, `${purpose} ${addressKey(address)}`);
}
