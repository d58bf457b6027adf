import type { Mail } from '../../../platform/mailer';
import { Job } from '../../kernel/background';
import { deliverMail } from './deliver-mail';

/** Queued with its cause, a mail is sent only if that commits, and is retried for about a day. */
export const sendMail = new Job<Mail & { guildId?: string }>(
  'send-mail',
  async (ctx, { guildId: _, ...mail }) => void (await deliverMail(ctx, mail)),
  { maxAttempts: 13, mails: true },
);
