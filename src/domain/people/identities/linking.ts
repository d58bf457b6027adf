import type { Row } from '../../../../entities/columns';
import { Guild } from '../../../../entities/guild';
import { Identity } from '../../../../entities/identity';
import { User } from '../../../../entities/user';
import { IdentityLinkArgs } from '../../../../schema/identity';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { MINUTE } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { AppError, invalid, notFound } from '../../../platform/errors';
import {
  type Context,
  requireFirstParty,
  requireFullCredential,
  requireOperator,
} from '../../kernel/context';
import type { Services } from '../../kernel/services';
import { SignedToken } from '../../kernel/signed-token';
import { inAccounts } from '../../kernel/write';
import { sendsMail } from '../../messages/mail/deliver-mail';
import { tellOfChange } from '../accounts/addresses';
import { dropIdentities } from '../accounts/former-identities';
import { flawInCurrentPassword, hasPassword } from '../accounts/own-account';
import { endAllAccess } from '../accounts/recovery';
import { dropGroupRoles } from './groups.jobs';
import { addIdentity, findIdentity, identitiesOf, linkedElsewhere } from './identities';
import type { Profile } from './provider';
import { providerOf, signInPath } from './sign-in-options';

/** Guards against request forgery: it proves that this session, and no other site, asked to link. */
const linkRequests = new SignedToken<string>('identity link', 20 * MINUTE);

const providerFor = (services: Services, { provider, issuer }: Row<Identity>) => {
  const found = providerOf(services, provider);
  return found?.issuer === issuer ? found : undefined;
};

export async function listIdentities(ctx: Context, userId: string) {
  if (userId !== requireFirstParty(ctx).userId) requireOperator(ctx);
  return (await identitiesOf(ctx.services.db, userId)).map((identity) => ({
    ...identity,
    signsIn: !!providerFor(ctx.services, identity),
  }));
}

/** Returns the token that lets the caller's session link an identity. A new way in is guarded as a new password is. */
export async function requestLink(ctx: Context, currentPassword: string | null | undefined): Promise<string> {
  const flaw = await flawInCurrentPassword(ctx, currentPassword, 'to link an account');
  if (flaw) throw invalid('currentPassword', flaw);
  return linkRequests.issue(ctx.services, ctx.caller.credentialId);
}

/** Returns the address at which the caller's browser begins to link. */
export async function startLinking(ctx: Context, given: Unchecked<IdentityLinkArgs>): Promise<string> {
  const { services, caller } = ctx;
  if (caller.kind !== 'SESSION')
    throw new AppError('INSUFFICIENT_SCOPE', 'Only a browser that is signed in can link an account.');
  const { provider, currentPassword } = validateInput(IdentityLinkArgs, given);
  if (!providerOf(services, provider)) throw invalid('provider', 'is not set up on this server');
  return `${services.urls.base}${signInPath(provider)}?link=${await requestLink(ctx, currentPassword)}`;
}

export async function requireLinkRequest(ctx: Context, token: string): Promise<void> {
  await ctx.identify();
  const credentialId = linkRequests.read(ctx.services, token);
  if (!credentialId || credentialId !== ctx.optionalCaller?.credentialId)
    throw new AppError(
      'UNAUTHENTICATED',
      'This was begun too long ago, or under another sign-in. Start again on your profile.',
    );
}

/**
 * A first command in Discord makes an account, even for someone who has one. Such an account cannot unlink its only way
 * in, so another account may take the identity from it.
 */
async function isMadeByCommand(sql: Transaction, { provider, userId }: Row<Identity>): Promise<boolean> {
  const bare = { id: userId, email: null, unverifiedEmail: null, disabled: false, isOperator: false };
  return (
    provider === 'DISCORD' &&
    (await sql.em.count(User, bare)) === 1 &&
    (await sql.em.count(Identity, { userId })) === 1 &&
    (await sql.em.count(Guild, { ownerId: userId })) === 0
  );
}

export async function linkIdentity(ctx: Context, token: string, profile: Profile): Promise<void> {
  await requireLinkRequest(ctx, token);
  const { userId } = ctx.caller;
  const otherUserId = (await findIdentity(ctx.services.db, profile))?.userId;
  const link = async (sql: Transaction) => {
    const known = await findIdentity(sql, profile);
    if (known?.userId === userId) return;
    if (known && !(known.userId === otherUserId && (await isMadeByCommand(sql, known))))
      throw linkedElsewhere(profile);
    const earlier = (await identitiesOf(sql, userId)).find(({ issuer }) => issuer === profile.issuer);
    if (earlier)
      throw new AppError('NAME_TAKEN', `Your account is linked to ${earlier.label}. Unlink that first.`);
    // With the identity go its sessions and keys, which nobody could sign in to revoke.
    if (known) await endAllAccess(ctx, sql, known.userId);
    await addIdentity(ctx, sql, userId, profile);
    await tellOfChange(ctx, sql, await sql.em.findOneOrFail(User, userId), 'way to sign in');
  };
  await inAccounts(ctx, link, { otherUserId });
}

/** Whether they have a password that works, or can be mailed a link. */
async function canSignInByAddress(ctx: Context, sql: Transaction, user: User): Promise<boolean> {
  if (!ctx.services.settings.PASSWORD_SIGN_IN) return false;
  if (user.email && sendsMail(ctx.services)) return true;
  return !!(user.email ?? user.unverifiedEmail) && hasPassword(ctx, user.id, sql);
}

export function unlinkIdentity(ctx: Context, id: string): Promise<string> {
  const { userId } = requireFullCredential(ctx);
  return inAccounts(ctx, async (sql) => {
    const identities = await identitiesOf(sql, userId);
    if (!identities.some((identity) => identity.id === id)) throw notFound('identity');
    const user = await sql.em.findOneOrFail(User, userId);
    const waysIn = identities.filter((identity) => providerFor(ctx.services, identity));
    if (waysIn.length === 1 && waysIn[0]?.id === id && !(await canSignInByAddress(ctx, sql, user)))
      throw new AppError('INVALID_TRANSITION', 'This is your last way to sign in. Add another first.');
    await dropIdentities(sql, { userId, id });
    if (waysIn.some((identity) => identity.id === id && identity.provider === 'OIDC'))
      await dropGroupRoles.enqueue({ sql, services: ctx.services }, { userId });
    await tellOfChange(ctx, sql, user, 'way to sign in');
    return id;
  });
}
