import type { Row } from '../../../../entities/columns';
import { Credential } from '../../../../entities/credential';
import { DiscordLink } from '../../../../entities/discord';
import { Identity } from '../../../../entities/identity';
import { Member } from '../../../../entities/member';
import { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { notAMember } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuildAsSystem } from '../../kernel/write';
import { issueCredential } from '../../people/accounts/credentials';
import { requireEnabled } from '../../people/accounts/users';
import { DISCORD_ISSUER } from '../../people/identities/discord';
import { revoke } from '../../people/single-use-tokens/single-use-tokens';

export type Link = Row<DiscordLink>;

export const findLinks = (reader: Reader, ids?: string[]) =>
  reader.children(DiscordLink, ids ? { id: ids } : {}).execute<Link[]>();

/** Who the guild's members are at Discord. */
export const identitiesIn = (reader: Reader, where: { subject?: string[] } = {}) =>
  reader.sql.em
    .createQueryBuilder(Identity)
    .select(['userId', 'subject'])
    .where({
      ...where,
      issuer: DISCORD_ISSUER,
      userId: { $in: reader.children(Member, {}).select('id').getKnexQuery() },
    })
    .execute<Pick<Identity, 'userId' | 'subject'>[]>();

/** A link takes its grant with it. */
export async function dropLinks(tx: GuildTransaction, links: Link[]): Promise<void> {
  await revoke(tx.ctx, tx.sql, { id: links.flatMap(({ grantId }) => grantId ?? []) });
  await tx.em.nativeDelete(DiscordLink, { guildId: tx.guildId, id: links.map(({ id }) => id) });
}

async function grantFor(tx: GuildTransaction, userId: string): Promise<string> {
  const [link] = await tx.find(DiscordLink, { id: userId });
  if (!link) throw notAMember();
  await requireEnabled(tx.sql, userId);
  if (link.grantId && (await tx.em.count(Credential, { id: link.grantId })) > 0) return link.grantId;
  const terms = { kind: 'GRANT' as const, name: 'Discord', userId, guildId: tx.guildId };
  return (link.grantId = issueCredential(tx.sql, tx.now, { ...terms, scopes: ['read', 'write'] }).id);
}

/** A context that acts as a linked member, in their guild only. Their first command makes its grant. */
export async function actingAs(system: Context, { guildId, id, grantId }: Link): Promise<Context> {
  const under = (credentialId: string) => Context.under(system.services, system.origin, credentialId);
  const ctx = grantId ? await under(grantId) : undefined;
  return ctx?.optionalCaller ? ctx : under(await inGuildAsSystem(system, guildId, (tx) => grantFor(tx, id)));
}
