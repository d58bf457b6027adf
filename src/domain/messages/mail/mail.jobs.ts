import type { Mail } from '../../../platform/mailer';
import { Job } from '../../kernel/background';
import { deliverMail } from './deliver-mail';

/** Queued with its cause, a mail is sent only if that commits, and is retried for about a day. */
export const sendMail = new Job<Mail & { guildId?: string }>(
  'send-mail',
  (ctx, { guildId: _, ...mail }) => deliverMail(ctx, mail),
  { maxAttempts: 13, mails: true },
);
