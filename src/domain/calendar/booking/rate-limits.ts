import { HOUR, MINUTE } from '../../../platform/clock';
import { addressKey } from '../../../platform/mail-address';
import type { Context } from '../../kernel/context';
import { type RateLimit, rateLimit } from '../../kernel/rate-limit';

const FROM_ONE_CLIENT: RateLimit = { what: 'booking requests', max: 120, windowMs: MINUTE };

export const BOOKING_MAILS: RateLimit = { what: 'bookings for this mail address', max: 60, windowMs: HOUR };

export const VERIFICATION_MAILS: RateLimit = {
  what: 'verification mails to this address',
  max: 10,
  windowMs: HOUR,
};

export const rateLimitClient = (ctx: Context) => rateLimit(ctx, FROM_ONE_CLIENT, ctx.origin.address);

/** Anyone can type anyone's address into a booking page, so what a guild sends to one is limited. */
export const rateLimitRecipient = (ctx: Context, limit: RateLimit, guildId: string, email: string) =>
  rateLimit(ctx, limit, `${guildId} ${addressKey(email)}`);
