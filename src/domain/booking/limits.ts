import { HOUR, MINUTE } from '../../platform/clock';
import type { Context } from '../kernel/context';
import { type Limit, throttle } from '../kernel/throttle';

const FROM_ONE_CLIENT: Limit = { what: 'booking requests', max: 120, windowMs: MINUTE };

export const BOOKING_MAILS: Limit = { what: 'bookings for this mail address', max: 60, windowMs: HOUR };

export const VERIFICATION_MAILS: Limit = {
  what: 'verification mails to this address',
  max: 10,
  windowMs: HOUR,
};

export const throttleClient = (ctx: Context) => throttle(ctx, FROM_ONE_CLIENT, ctx.origin.address);

/** Anyone can type anyone's address into a booking page, so what a guild sends to one is limited. */
export const throttleRecipient = (ctx: Context, limit: Limit, guildId: string, email: string) =>
  throttle(ctx, limit, `${guildId} ${email}`);
