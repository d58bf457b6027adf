import type { Row } from '../../../../entities/columns';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { SignUpInput } from '../../../../schema/invitation';
import { fieldErrors } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import { hashPassword, passwordMatches } from '../../../platform/passwords';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { inGuildAsSystem } from '../../kernel/write';
import { askToVerify, lockUsersAt, setAddress } from '../accounts/addresses';
import { announceName } from '../accounts/announce-name';
import { requirePasswordSignIn } from '../accounts/password-sign-in';
import { limitClient, limitMailTo } from '../accounts/rate-limits';
import { endAllAccess, isRecoverable } from '../accounts/recovery';
import { requireOwnPage, startSession } from '../accounts/sessions';
import { passwordHashOf, saveUser, storePassword, usersAt } from '../accounts/users';
import { admit, findInvitation, noLongerOpen, provesAddress, requireOpen } from './join-guild';

interface Newcomer {
  id: string;
  name: string;
  email: string;
  isProven: boolean;
  passwordHash: string;
}

const hasAnAccount = () =>
  fieldErrors('NAME_TAKEN', [{ field: 'email', message: 'has an account already; sign in to join' }]);

async function openAccount(tx: GuildTransaction, { id, name, email, isProven, passwordHash }: Newcomer) {
  const address = isProven ? { email } : { unverifiedEmail: email };
  const user = await saveUser(tx.sql, Object.assign(new User(), { id, name, createdAt: tx.now }, address));
  await storePassword(tx.sql, id, passwordHash);
  if (!isProven) await askToVerify(tx.ctx, tx.sql, user, email);
}

/** Gives the owner of an address the account that was opened with it and never confirmed. */
async function claimAccount(tx: GuildTransaction, newcomer: Newcomer, knowsPassword: boolean) {
  const user = await tx.em.findOneOrFail(User, newcomer.id);
  if (!knowsPassword) {
    await endAllAccess(tx.ctx, tx.sql, user.id);
    await storePassword(tx.sql, user.id, newcomer.passwordHash);
    user.name = newcomer.name;
  }
  await setAddress(tx.sql, user, newcomer.email);
}

/** The account's password hash, if this is its password. */
async function matchingHash({ services }: Context, user: Row<User>, password: string) {
  const hash = await passwordHashOf(services.db, user.id);
  return (await passwordMatches(password, hash)) ? hash : undefined;
}

/** Makes an account, a member and a session, or none of them. It never leads into an account with a confirmed address. */
export async function signUpByInvitation(ctx: Context, token: string, given: Unchecked<SignUpInput>) {
  requireOwnPage(ctx);
  requirePasswordSignIn(ctx, 'password');
  const { name, email, password } = validateInput(SignUpInput, given);
  await limitClient(ctx);
  const invitation = await findInvitation(ctx, token);
  if (!invitation?.usesLeft) throw noLongerOpen();
  const { guildId } = invitation;
  const isProven = provesAddress(invitation, email);
  if (!isProven) await limitMailTo(ctx, email, 'verification');
  const passwordHash = await hashPassword(password);
  const [earlier] = isProven ? await usersAt(ctx.services.db, email) : [];
  const knownHash = earlier && !earlier.email && (await matchingHash(ctx, earlier, password));

  const signUp = async (tx: GuildTransaction) => {
    await requireOpen(tx, invitation.id);
    const [holder] = await lockUsersAt(tx.sql, email);
    if (holder && (holder.email || !isProven)) throw hasAnAccount();
    const knowsPassword = !!holder && !!knownHash && knownHash === (await passwordHashOf(tx.sql, holder.id));
    if (holder?.disabled && knowsPassword) throw hasAnAccount();
    // Where the account cannot be given to them they get a new one: nobody keeps an address from its owner.
    const isClaimed = holder && (knowsPassword || isRecoverable(holder));

    const newcomer = { id: isClaimed ? holder.id : newId(), name, email, isProven, passwordHash };
    await (isClaimed ? claimAccount(tx, newcomer, knowsPassword) : openAccount(tx, newcomer));
    tx.actorId = newcomer.id;
    await admit(tx, invitation.id, newcomer.id);
    await startSession(ctx, tx.sql, newcomer.id);
    return { guildId, userId: newcomer.id };
  };
  const membership = await inGuildAsSystem(ctx, guildId, signUp, { secret: true });
  if (membership.userId === earlier?.id && !knownHash && name !== earlier.name)
    await announceName(ctx, earlier.id, earlier.id);
  return membership;
}
