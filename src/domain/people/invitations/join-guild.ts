import type { Row } from '../../../../entities/columns';
import { Invitation } from '../../../../entities/invitation';
import { Member } from '../../../../entities/member';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { SignUpInput } from '../../../../schema/invitation';
import { email, name } from '../../../../schema/rules';
import { AppError, fieldErrors } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import { hashPassword } from '../../../platform/passwords';
import { type Context, requireFullCredential } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { readAsMembers, readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuildAsSystem } from '../../kernel/write';
import { askToVerify } from '../accounts/own-account';
import { limitClient, limitMailTo } from '../accounts/rate-limits';
import { requireOwnPage, startSession } from '../accounts/sessions';
import { findUser, saveUser, storePassword } from '../accounts/users';
import { memberNames } from '../members/read-members';
import { addMember } from '../members/set-member';
import { readInvitationToken } from './invitation-tokens';

const noLongerOpen = () =>
  new AppError(
    'NOT_FOUND',
    'This invitation has expired, been used up or been withdrawn. Ask for a new one.',
  );

async function findInvitation(ctx: Context, token: string) {
  const { hash, cameByMail } = readInvitationToken(ctx.services, token);
  const [invitation] = await ctx.services.db.em
    .createQueryBuilder(Invitation)
    .where({ hash, expiresAt: { $gt: ctx.now } })
    .execute<Row<Invitation>[]>();
  return invitation && { ...invitation, provenEmail: cameByMail ? invitation.email : null };
}

/** An invitation counts only while its maker could still make it. */
async function isOpen(system: Reader, { usesLeft, creatorId }: Row<Invitation>): Promise<boolean> {
  if (usesLeft === 0) return false;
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
async function admit(tx: GuildTransaction, invitationId: string, userId: string): Promise<void> {
  const [invitation] = await tx.find(Invitation, { id: invitationId });
  if (!invitation || !(await isOpen(tx, invitation))) throw noLongerOpen();
  tx.update('invitation.updated', invitation, { usesLeft: invitation.usesLeft - 1 });
  addMember(tx, userId);
}

/** Someone who is a member already uses nothing up. */
export async function acceptInvitation(ctx: Context, token: string) {
  const { userId } = requireFullCredential(ctx);
  const invitation = await findInvitation(ctx, token);
  if (!invitation) throw noLongerOpen();
  const { guildId } = invitation;
  const join = async (tx: GuildTransaction) => {
    if ((await tx.countAll(Member, { id: userId })) === 0) await admit(tx, invitation.id, userId);
    return { guildId, userId };
  };
  return inGuildAsSystem(ctx, guildId, join, { actorId: userId });
}

/** Makes an account, a member and a session, or none of them. It never leads into an account that exists. */
export async function signUpByInvitation(ctx: Context, token: string, given: Unchecked<SignUpInput>) {
  requireOwnPage(ctx);
  const { name, email, password } = validateInput(SignUpInput, given);
  await limitClient(ctx);
  const invitation = await findInvitation(ctx, token);
  if (!invitation?.usesLeft) throw noLongerOpen();
  const { guildId } = invitation;
  const isProven = email === invitation.provenEmail;
  if (!isProven) await limitMailTo(ctx, email, 'verification');
  const hash = await hashPassword(password);
  const userId = newId();

  const signUp = async (tx: GuildTransaction) => {
    // Proof outranks a mere claim, so nobody can keep an address from its owner by signing up with it first.
    const holder =
      (await findUser(tx.sql, { email })) ??
      (isProven ? undefined : await findUser(tx.sql, { unverifiedEmail: email }));
    await admit(tx, invitation.id, userId);
    if (holder)
      throw fieldErrors('NAME_TAKEN', [
        { field: 'email', message: 'has an account already; sign in to join' },
      ]);

    const address = isProven ? { email } : { unverifiedEmail: email };
    const user = await saveUser(
      tx.sql,
      Object.assign(new User(), { id: userId, name, createdAt: tx.now }, address),
    );
    await storePassword(tx.sql, userId, hash);
    if (!isProven) await askToVerify(ctx, tx.sql, user, email);
    await startSession(ctx, tx.sql, userId);
    return { guildId, userId };
  };
  return inGuildAsSystem(ctx, guildId, signUp, { actorId: userId, secret: true });
}
