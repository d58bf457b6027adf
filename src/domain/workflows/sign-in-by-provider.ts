import { Identity } from '../../../entities/identity';
import { admitAtSignIn } from '../integrations/discord/admit-at-sign-in';
import { lockAccounts } from '../kernel/accounts.sql';
import type { Context } from '../kernel/context';
import { inAccounts } from '../kernel/write';
import { startSession } from '../people/accounts/sessions';
import { requireEnabled } from '../people/accounts/users';
import { followGroups } from '../people/identities/groups';
import { findIdentity } from '../people/identities/identities';
import { linkIdentity } from '../people/identities/linking';
import { joinByInvitation, joinOpenGuild, notAdmitted } from '../people/identities/newcomers';
import type { Profile } from '../people/identities/provider';
import { removeMember } from './remove-member';

/** Why a browser went to a provider. */
export interface Errand {
  /** The token of a request to link the identity to the account that is signed in. */
  link?: string;
  /** The token of an invitation, which lets a stranger in. */
  invitation?: string;
}

const noAccount = ({ label }: Profile) =>
  notAdmitted(
    `No account here is linked to ${label}. If you have one, sign in to it another way and link this on your profile.`,
  );

/** Opens an account for a stranger, if anything lets them in. Returns the guild whose invitation that took. */
async function admitStranger(ctx: Context, profile: Profile, { invitation }: Errand) {
  const { OIDC_GUILD_ID } = ctx.services.settings;
  if (invitation) return joinByInvitation(ctx, profile, invitation);
  if (profile.provider === 'OIDC' && OIDC_GUILD_ID) await joinOpenGuild(ctx, profile, OIDC_GUILD_ID);
  return undefined;
}

const startSessionOf = (ctx: Context, profile: Profile, userId: string) =>
  inAccounts(
    ctx,
    async (sql) => {
      await lockAccounts(sql, [userId]);
      const { issuer, subject, label } = profile;
      // Under the lock, since unlinking or recovery may have taken it away meanwhile.
      if ((await sql.em.nativeUpdate(Identity, { issuer, subject, userId }, { label })) === 0)
        throw noAccount(profile);
      await requireEnabled(sql, userId);
      await startSession(ctx, sql, userId);
    },
    { secret: true, isPublic: true },
  );

/** Signs in, or links, whoever a provider has vouched for. Roles are set first, so that no page shows the old ones. */
export async function signInByProvider(ctx: Context, profile: Profile, errand: Errand) {
  const { db } = ctx.services;
  if (errand.link) await linkIdentity(ctx, errand.link, profile);
  const joinedGuildId = (await findIdentity(db, profile))
    ? undefined
    : await admitStranger(ctx, profile, errand);
  if (profile.provider === 'DISCORD') await admitAtSignIn(ctx, profile, removeMember);
  const identity = await findIdentity(db, profile);
  if (!identity) throw noAccount(profile);
  if (profile.groups) await followGroups(ctx, identity.userId, profile.groups);
  if (!errand.link) await startSessionOf(ctx, profile, identity.userId);
  return { joinedGuildId };
}
