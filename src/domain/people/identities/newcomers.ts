import { AppError } from '../../../platform/errors';
import { addressKey } from '../../../platform/mail-address';
import type { Settings } from '../../../platform/settings';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { inGuildAsSystem } from '../../kernel/write';
import { isFormerIdentity } from '../accounts/former-identities';
import { admit, findInvitation, noLongerOpen, requireOpen } from '../invitations/join-guild';
import { addMember } from '../members/set-member';
import { isAmongGroups } from './groups';
import { findIdentity, openAccountFor } from './identities';
import type { Profile } from './provider';

// The ways for a stranger to get an account. Each makes the account and a membership, or neither.

export const notAdmitted = (why: string) =>
  new AppError('NOT_A_MEMBER', `${why} Ask an admin of your workspace for an invitation.`);

async function openAndJoin(tx: GuildTransaction, profile: Profile, join: (userId: string) => unknown) {
  // Another of their tabs may have come first.
  if (await findIdentity(tx.sql, profile)) return;
  const { id } = await openAccountFor(tx.ctx, tx.sql, profile);
  tx.actorId = id;
  await join(id);
}

export async function joinByInvitation(ctx: Context, profile: Profile, token: string): Promise<string> {
  const invitation = await findInvitation(ctx, token);
  if (!invitation) throw noLongerOpen();
  const { id, guildId, provenEmail } = invitation;
  const newcomer =
    provenEmail && !profile.isVerified ? { ...profile, email: provenEmail, isVerified: true } : profile;
  await inGuildAsSystem(ctx, guildId, async (tx) => {
    await requireOpen(tx, id);
    await openAndJoin(tx, newcomer, (userId) => admit(tx, id, userId));
  });
  return guildId;
}

function requireAllowed({ label, email, isVerified, groups = [] }: Profile, settings: Settings): void {
  const { OIDC_ALLOWED_DOMAINS: domains, OIDC_ALLOWED_GROUPS: allowedGroups } = settings;
  const isAt = (domain: string) =>
    !!email && addressKey(email).endsWith(addressKey(`@${domain.replace(/^@/, '').toLowerCase()}`));
  if (domains && !domains.some(isAt)) throw notAdmitted(`${label} is not at a domain that may join.`);
  if (domains && !isVerified) throw notAdmitted(`The provider does not say that ${label} is verified.`);
  if (allowedGroups && !allowedGroups.some((name) => isAmongGroups(groups, name.replace(/^\//, ''))))
    throw notAdmitted(`${label} is not in a group that may join.`);
}

/** For the guild that `OIDC_GUILD_ID` opens. Only an identity that has never had an account joins, so that a removal holds. */
export async function joinOpenGuild(ctx: Context, profile: Profile, guildId: string): Promise<void> {
  requireAllowed(profile, ctx.services.settings);
  const join = async (tx: GuildTransaction) => {
    if (await isFormerIdentity(tx.sql, profile))
      throw notAdmitted(`${profile.label} was unlinked from an account here, and gets no new one by itself.`);
    await openAndJoin(tx, profile, (userId) => addMember(tx, userId));
  };
  try {
    await inGuildAsSystem(ctx, guildId, join);
  } catch (error) {
    if (!(error instanceof AppError && error.code === 'NOT_FOUND')) throw error;
    throw new AppError(
      'UNAVAILABLE',
      "OIDC_GUILD_ID names no workspace. This server's operator should check it.",
    );
  }
}
