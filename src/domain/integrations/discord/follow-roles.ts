import type { DiscordServer } from '../../../../entities/discord';
import { Role } from '../../../../entities/role';
import { isAdministrator } from '../../kernel/access';
import { membersUnder, recordAccessChange } from '../../kernel/access-change';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import { inGuildAsSystem } from '../../kernel/write';
import { nameAmong } from '../../people/identities/provider';
import { deleteRole } from '../../people/members/roles';
import { fetchServer, type ServerFacts } from './read-server';
import { type Server, stillConnected } from './servers';

/** Makes the guild's copies of the server's roles match it, unless a later answer has come first. The guild's own roles stay as they are. */
export async function copyRoles(tx: GuildTransaction, server: DiscordServer, facts: ServerFacts) {
  const { guildId } = tx;
  if (server.rolesReadAt > facts.readAt) return;
  // A bot's own role is one that no person can hold.
  const roles = facts.roles.filter(({ tags }) => !tags?.bot_id).sort((a, b) => b.position - a.position);
  const copies = new Map((await tx.find(Role, {})).map((role) => [role.id, role]));

  for (const { id, name, permissions: platformPermissions } of roles) {
    const isEveryone = id === server.serverId;
    const fields = { name: isEveryone ? undefined : nameAmong(name), platformPermissions };
    const copy = copies.get(isEveryone ? guildId : id);
    if (!copy) {
      tx.record('role.created', tx.create(Role, { ...fields, id }));
      continue;
    }
    const wasAdministrator = isAdministrator(copy);
    tx.update('role.updated', copy, fields);
    if (isAdministrator(copy) !== wasAdministrator)
      recordAccessChange(tx, await membersUnder(tx, 'ROLE', copy.id));
  }

  const roleIds = roles.map(({ id }) => id).filter((id) => id !== server.serverId);
  const deleted = without(server.roleIds, roleIds);
  for (const id of deleted) if (copies.has(id)) await deleteRole(tx, { guildId, id });
  Object.assign(server, {
    name: nameAmong(facts.name),
    serverOwnerId: facts.owner_id,
    roleIds,
    joinRoleIds: without(server.joinRoleIds, deleted),
    rolesReadAt: facts.readAt,
  });
}

/** Asks Discord for the server's roles and copies them. */
export async function followRoles(ctx: Context, connected: Server): Promise<void> {
  const facts = await fetchServer(ctx, connected.serverId);
  await inGuildAsSystem(ctx, connected.guildId, async (tx) => {
    const server = await stillConnected(tx, connected);
    if (server) await copyRoles(tx, server, facts);
  });
}
