import { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { Invitation } from '../../../../entities/invitation';
import { Member } from '../../../../entities/member';
import { User } from '../../../../entities/user';
import { AppError } from '../../../platform/errors';
import { spellingsOf } from '../../../platform/mail-address';
import { type Context, requireFullCredential } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { readAsMembers, readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuildAsSystem } from '../../kernel/write';
import { lockUsersAt, setAddress } from '../accounts/addresses';
import { findUser } from '../accounts/users';
import { memberNames } from '../members/read-members';
import { addMember } from '../members/set-member';
import { readInvitationToken } from './invitation-tokens';

export const noLongerOpen = () =>
  new AppError(
    'NOT_FOUND',
    'This invitation has expired, been used up or been withdrawn. Ask for a new one.',
  );

export async function findInvitation(ctx: Context, token: string) {
  const { hash, cameByMail } = readInvitationToken(ctx.services, token);
  const [invitation] = await ctx.services.db.em
    .createQueryBuilder(Invitation)
    .where({ hash, expiresAt: { $gt: ctx.now } })
    .execute<Row<Invitation>[]>();
  return invitation && { ...invitation, provenEmail: cameByMail ? invitation.email : null };
}

export const provesAddress = ({ provenEmail }: { provenEmail: string | null }, address: string) =>
  provenEmail !== null && spellingsOf(address).includes(provenEmail);

/** An invitation counts only while its maker could still make it. */
async function isOpen(system: Reader, { usesLeft, creatorId }: Row<Invitation>): Promise<boolean> {
  if (usesLeft === 0 || (await findUser(system.sql, { id: creatorId }))?.disabled) return false;
  return !!(await readAsMembers(system, [creatorId])).get(creatorId)?.access.can('MANAGE_MEMBERS');
}

/** What the holder of a link may know before joining. */
export async function previewInvitation(ctx: Context, token: string) {
  const invitation = await findInvitation(ctx, token);
  if (!invitation) return null;
  const system = await readAsSystem(ctx, invitation.guildId);
  if (!(await isOpen(system, invitation))) return null;
  const { guildId, creatorId, email, expiresAt } = invitation;
  const inviterName = (await memberNames(system, [creatorId])).get(creatorId) ?? '';
  return { guildId, guildName: system.guild.name, inviterName, email, expiresAt };
}

/** The guild's lock settles a race for the last use. */
export async function requireOpen(tx: GuildTransaction, invitationId: string): Promise<Invitation> {
  const [invitation] = await tx.find(Invitation, { id: invitationId });
  if (!invitation || !(await isOpen(tx, invitation))) throw noLongerOpen();
  return invitation;
}

/** Whether the user was removed, or left, after the invitation was made. The log outlasts every invitation. */
async function hasLeftSince(tx: GuildTransaction, invitationId: string, userId: string): Promise<boolean> {
  const [latest] = await tx.em
    .createQueryBuilder(Change)
    .select('type')
    .where({
      guildId: tx.guildId,
      taskId: null,
      $or: [
        { entityId: invitationId, type: 'invitation.created' },
        { entityId: userId, type: 'member.deleted' },
      ],
    })
    .orderBy({ seq: 'desc' })
    .limit(1)
    .execute<Pick<Change, 'type'>[]>();
  return latest?.type === 'member.deleted';
}

/** Someone who is a member already uses nothing up. */
export async function admit(tx: GuildTransaction, invitationId: string, userId: string): Promise<void> {
  if ((await tx.countAll(Member, { id: userId })) > 0) return;
  const invitation = await requireOpen(tx, invitationId);
  if (await hasLeftSince(tx, invitationId, userId))
    throw new AppError(
      'NOT_FOUND',
      'This invitation was made before your membership ended. Ask for a new one.',
    );
  tx.update('invitation.updated', invitation, { usesLeft: invitation.usesLeft - 1 });
  addMember(tx, userId);
}

/** Whoever is signed in and has the mailed link holds both the account and the address. */
async function confirmAddress({ sql, em }: GuildTransaction, userId: string, email: string): Promise<void> {
  const users = await lockUsersAt(sql, email);
  if (users.some(({ id }) => id === userId) && users.every((user) => !user.email))
    await setAddress(sql, await em.findOneOrFail(User, userId), email);
}

export async function acceptInvitation(ctx: Context, token: string) {
  const { userId } = requireFullCredential(ctx);
  const invitation = await findInvitation(ctx, token);
  if (!invitation) throw noLongerOpen();
  const { guildId, provenEmail, usesLeft } = invitation;
  const join = async (tx: GuildTransaction) => {
    await admit(tx, invitation.id, userId);
    if (provenEmail && usesLeft > 0) await confirmAddress(tx, userId, provenEmail);
    return { guildId, userId };
  };
  return inGuildAsSystem(ctx, guildId, join, { actorId: userId });
}
