import { randomUUID } from 'node:crypto';
import { BookingVerification } from '../../../../entities/booking-verification';
import type { Row } from '../../../../entities/columns';
import { BookingVerificationArgs } from '../../../../schema/booking';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { HOUR, later } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { digest } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import { inGuildAsSystem } from '../../kernel/write';
import { sendMail } from '../../messages/mail/mail.jobs';
import { linkByKey, linkIn, pageUrlOf } from './links';
import { siteOf } from './page';
import { rateLimitClient, rateLimitRecipient, VERIFICATION_MAILS } from './rate-limits';
import { emailProof } from './tokens';

const LINK_LIFETIME = HOUR;
/** A guest who opens the link in its last minute still has this long to book. */
const TIME_TO_BOOK = HOUR;

export async function requestVerification(
  ctx: Context,
  given: Unchecked<BookingVerificationArgs>,
): Promise<boolean> {
  const { email, ...page } = validateInput(BookingVerificationArgs, given);
  await rateLimitClient(ctx);
  const found = await linkByKey(ctx, page.calendarKey);
  await rateLimitRecipient(ctx, VERIFICATION_MAILS, found.guildId, email);

  return inGuildAsSystem(ctx, found.guildId, async (tx) => {
    const { guildId, id: linkId, calendarKey, name } = await linkIn(tx, found);
    const { baseUrl, domain: pageDomain } = await siteOf(tx, page.pageDomain);
    const token = randomUUID();
    const expiresAt = later(tx.now, LINK_LIFETIME);
    await tx.em.insert(BookingVerification, {
      guildId,
      linkId,
      hash: digest(token),
      email,
      pageDomain,
      expiresAt,
    });
    await sendMail.enqueue(tx, {
      guildId,
      to: email,
      subject: `Verify your address to book ${name}`,
      text: [
        `Open this link within an hour to go on booking ${name} with ${tx.guild.name}:`,
        `${baseUrl}/consumer/v1/calendar/booking/${calendarKey}/verify-email/${token}`,
        'If you did not ask for this, you can ignore it.',
      ].join('\n\n'),
    });
    return true;
  });
}

/** Opening the link uses nothing up, since mail filters open links before people do. */
export async function openVerification(ctx: Context, calendarKey: string, token: string) {
  const link = await linkByKey(ctx, calendarKey);
  const [verification] = await ctx.services.db.em
    .createQueryBuilder(BookingVerification)
    .where({ guildId: link.guildId, linkId: link.id, hash: digest(token.toLowerCase()) })
    .execute<Row<BookingVerification>[]>();
  if (!verification || verification.expiresAt <= ctx.now)
    throw new AppError(
      'NOT_FOUND',
      'This link is unknown or has expired. Ask for a new one on the booking page.',
    );

  const { email, expiresAt, pageDomain } = verification;
  const verificationToken = emailProof(ctx.services, verification, Date.parse(expiresAt) + TIME_TO_BOOK);
  const { baseUrl } = await siteOf(await readAsSystem(ctx, link.guildId), pageDomain);
  const query = new URLSearchParams({ email, verification_token: verificationToken });
  return { email, verificationToken, pageUrl: `${pageUrlOf(baseUrl, link)}?${query.toString()}` };
}
