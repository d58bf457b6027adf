import { Invitation } from '../../../../entities/invitation';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { InvitationCreateInput } from '../../../../schema/invitation';
import { DAY, later } from '../../../platform/clock';
import { digest, newSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import type { PageRequest } from '../../kernel/paging';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { sendsMail } from '../../messages/mail/deliver-mail';
import { invitationMail } from '../accounts/account-mails';
import { limitMailTo } from '../accounts/rate-limits';
import { memberNames } from '../members/read-members';
import { invitationUrl, mailedInvitationUrl } from './invitation-tokens';
import { mailInvitation } from './invitations.jobs';

const LIFETIME_MS = 7 * DAY;

/** Those that can still be used. */
export function listInvitations(reader: Reader, request: PageRequest) {
  reader.require('MANAGE_MEMBERS');
  return reader.page(Invitation, { expiresAt: { $gt: reader.ctx.now }, usesLeft: { $gt: 0 } }, request);
}

export async function createInvitation(
  ctx: Context,
  { guildId }: GuildRef,
  given: Unchecked<InvitationCreateInput>,
) {
  (await read(ctx, guildId)).require('MANAGE_MEMBERS');
  const { email, ...input } = validateInput(InvitationCreateInput, given);
  if (email) await limitMailTo(ctx, email, 'invitation');
  const maxUses = input.maxUses ?? 1;
  const mailState = sendsMail(ctx.services) ? 'QUEUED' : 'NO_MAIL_SERVER';
  const token = newSecret();

  return inGuild(
    ctx,
    guildId,
    async (tx) => {
      tx.require('MANAGE_MEMBERS');
      const invitation = tx.create(Invitation, {
        hash: digest(token),
        email,
        mailState: email ? mailState : null,
        maxUses,
        usesLeft: maxUses,
        creatorId: tx.userId,
        createdAt: tx.now,
        expiresAt: later(tx.now, LIFETIME_MS),
      });
      tx.record('invitation.created', invitation);
      if (email) {
        const inviter = (await memberNames(tx, [tx.userId])).get(tx.userId) ?? '';
        const mail = invitationMail(email, inviter, tx.guild.name, mailedInvitationUrl(tx.services, token));
        await mailInvitation.enqueue(tx, { ...mail, guildId, id: invitation.id });
      }
      return { invitation, url: invitationUrl(tx.services, token) };
    },
    { secret: true },
  );
}

export const deleteInvitation = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    tx.require('MANAGE_MEMBERS');
    return tx.remove('invitation.deleted', await tx.get(Invitation, ref.id));
  });
