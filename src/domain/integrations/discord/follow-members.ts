import type { Instant, Row } from '../../../../entities/columns';
import { DiscordLink } from '../../../../entities/discord';
import { Member } from '../../../../entities/member';
import { recordAccessChange } from '../../kernel/access-change';
import type { Context } from '../../kernel/context';
import { apply, changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { batchesOf, editList, without } from '../../kernel/id-lists';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { RecordRef } from '../../kernel/refs';
import { inGuildAsSystem } from '../../kernel/write';
import { nameAmong } from '../../people/identities/provider';
import { accountNames, membersByIds } from '../../people/members/read-members';
import { dropLinks, findLinks, type Link } from './links';
import type { ServerMember } from './read-server';
import { holdsJoinRole, type Server, stillConnected } from './servers';

const MEMBERS_A_TRANSACTION = 50;

/** Removing a member spans many areas, so the workflow that does it is handed in. */
export type RemoveMember = (tx: GuildTransaction, ref: RecordRef) => Promise<unknown>;

/** What Discord has said of one user. */
export interface Sighting {
  userId: string;
  /** Absent if they are not on the server. */
  seen: ServerMember | undefined;
  at: Instant;
}

/** Only a role that is taken from them counts. Changing which roles may join removes nobody. */
export const hasLostJoinRole = (server: Server, link: Link | undefined, seen: ServerMember) =>
  !!link?.joinedByRole && holdsJoinRole(server, link.roleIds) && !holdsJoinRole(server, seen.roles);

export const linkFields = ({ user, roles }: ServerMember) => ({
  discordUserId: user.id,
  roleIds: roles.toSorted(),
});

/** The member's name and roles as the server has them. Roles that are the guild's own stay. */
export function memberFields(
  { directory }: Pick<Reader, 'directory'>,
  server: Server,
  { member, accountName }: { member: Row<Member>; accountName?: string },
  seen: ServerMember | undefined,
) {
  const name = seen && nameAmong(seen.nick, seen.user.global_name, seen.user.username);
  const held = server.roleIds.filter((id) => seen?.roles.includes(id) && directory.roles.has(id));
  return {
    nickname: name === accountName ? null : name,
    roleIds: editList('roleIds', member.roleIds, { add: held, remove: without(server.roleIds, held) }),
  };
}

/** What would have to change, for each sighting that is news. */
async function differencesFrom(reader: Reader, server: Server, sightings: Sighting[]) {
  const ids = sightings.map(({ userId }) => userId);
  const members = await membersByIds(reader, ids);
  const accounts = await accountNames(reader, ids);
  const links = await findLinks(reader, ids);

  return sightings.flatMap((sighting) => {
    const { userId, seen, at } = sighting;
    const isTheirs = ({ id }: { id: string }) => id === userId;
    const [member, link] = [members.find(isTheirs), links.find(isTheirs)];
    // Someone who was never seen on the server has not left it, and a slow poll must not undo what came after it.
    if (!member || (!link && !seen) || (link && link.seenAt > at)) return [];
    const accountName = accounts.find(isTheirs)?.name;
    const changes = changesTo(member, memberFields(reader, server, { member, accountName }, seen));
    const isKnown =
      link && seen && Object.keys({ ...changes, ...changesTo(link, linkFields(seen)) }).length === 0;
    return isKnown ? [] : [{ ...sighting, link, changes }];
  });
}

async function follow(tx: GuildTransaction, server: Server, sightings: Sighting[], remove: RemoveMember) {
  const { ownerId } = tx.guild;
  for (const { userId: id, seen, at, link, changes } of await differencesFrom(tx, server, sightings)) {
    if (id !== ownerId && (!seen || hasLostJoinRole(server, link, seen))) {
      await remove(tx, { guildId: tx.guildId, id });
      continue;
    }
    tx.update('member.updated', await tx.get(Member, id), changes);
    if (changes.roleIds) recordAccessChange(tx, [id]);
    if (seen) {
      const [entity = tx.create(DiscordLink, { id })] = await tx.find(DiscordLink, { id });
      apply(entity, { ...linkFields(seen), seenAt: at });
    } else if (link) await dropLinks(tx, [link]);
  }
}

/** Brings members into line with what Discord has said of them. The guild's lock is taken only if something differs. */
export async function followMembers(
  ctx: Context,
  server: Server,
  sightings: Sighting[],
  remove: RemoveMember,
) {
  for (const batch of batchesOf(sightings, MEMBERS_A_TRANSACTION)) {
    const news = await differencesFrom(await readAsSystem(ctx, server.guildId), server, batch);
    if (news.length === 0) continue;
    await inGuildAsSystem(ctx, server.guildId, async (tx) => {
      const current = await stillConnected(tx, server);
      if (current) await follow(tx, current, news, remove);
    });
  }
}
