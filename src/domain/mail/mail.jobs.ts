import type { Mail } from '../../platform/mailer';
import { Job } from '../kernel/background';

/** Every mail goes through this job, so that it is sent only if its cause commits, and is retried for about a day. */
export const sendMail = new Job<Mail & { guildId?: string }>(
  'send-mail',
  (ctx, { guildId: _, ...mail }) => ctx.services.mailer.send(mail),
  { maxAttempts: 13 },
);
