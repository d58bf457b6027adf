import { Invitation, type MailState } from '../../../../entities/invitation';
import { HOUR } from '../../../platform/clock';
import type { Mail } from '../../../platform/mailer';
import { Job, Sweep } from '../../kernel/background';
import type { RecordRef } from '../../kernel/refs';
import { deliverMail, sendsMail } from '../../messages/mail/deliver-mail';

/** Notes what became of the mail, so that the inviter knows when to pass the link on themselves. */
export const mailInvitation = new Job<RecordRef & Mail>(
  'mail-invitation',
  async (ctx, { guildId, id, ...mail }) => {
    const { db, log } = ctx.services;
    // Failing here would send the mail again.
    const note = (mailState: MailState) =>
      db.em
        .nativeUpdate(Invitation, { guildId, id }, { mailState })
        .catch((err: unknown) => log.warn({ err }, "could not note what became of an invitation's mail"));
    try {
      const isTaken = await deliverMail(ctx, mail);
      if (sendsMail(ctx.services)) await note(isTaken ? 'SENT' : 'REFUSED');
    } catch (error) {
      if (sendsMail(ctx.services)) await note('DELAYED');
      throw error;
    }
  },
  { maxAttempts: 13, mails: true },
);

/** An expired invitation is refused when read; this only frees its space. */
export const dropExpiredInvitations = new Sweep(
  'drop-expired-invitations',
  HOUR,
  async ({ services, now }) => {
    await services.db.em.nativeDelete(Invitation, { expiresAt: { $lte: now } });
  },
);
