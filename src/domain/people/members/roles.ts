import { Role } from '../../../../entities/role';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { RoleCreateInput, RoleUpdateInput } from '../../../../schema/member';
import { AppError, invalid, taken } from '../../../platform/errors';
import { isAdministrator } from '../../kernel/access';
import { membersUnder, recordAccessChange } from '../../kernel/access-change';
import { changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { dropAssignedRoles } from '../../work/tasks/task-references.sql';
import { dropGrantsTo } from '../permissions/grants';
import { requireAllOf, requireEverything } from '../permissions/handing-out';
import { dropRoleFromMembers } from './members.sql';

const MAX_ROLES = 1000;

function addRole(tx: GuildTransaction, { id, ...input }: RoleCreateInput): Role {
  tx.require('MANAGE_MEMBERS');
  if (id && tx.directory.roles.has(id)) throw taken('id', 'role');
  if (tx.directory.roles.size >= MAX_ROLES)
    throw new AppError('QUOTA_EXCEEDED', `A guild can have ${MAX_ROLES} roles. Delete one first.`);
  const role = tx.create(Role, { ...input, id: id ?? undefined });
  if (isAdministrator(role)) requireEverything(tx);
  tx.record('role.created', role);
  return role;
}

export const createRole = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<RoleCreateInput>) =>
  inGuild(ctx, ref.guildId, (tx) => {
    tx.require('MANAGE_MEMBERS');
    return addRole(tx, validateInput(RoleCreateInput, given));
  });

export const updateRole = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<RoleUpdateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const role = await tx.get(Role, ref.id, 'MANAGE_MEMBERS');
    const wasAdministrator = isAdministrator(role);
    const changes = changesTo(role, validateInput(RoleUpdateInput, given));
    if ((changes.followsGroup ?? role.followsGroup) && (changes.followsGroup || changes.name)) {
      if (role.id === tx.guildId) throw invalid('followsGroup', 'cannot be set for @everyone');
      // Naming a group of one's own is a way to join the role.
      requireAllOf(tx, 'ROLE', role.id, 'joining');
    }
    tx.update('role.updated', role, changes);
    if (isAdministrator(role) !== wasAdministrator) {
      requireEverything(tx);
      recordAccessChange(tx, await membersUnder(tx, 'ROLE', role.id));
    }
    return role;
  });

export const deleteRole = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const role = await tx.get(Role, ref.id, 'MANAGE_MEMBERS');
    if (role.id === tx.guildId) throw invalid('id', 'names @everyone, which cannot be deleted');
    requireAllOf(tx, 'ROLE', role.id, 'taking');

    const holders = await membersUnder(tx, 'ROLE', role.id);
    await dropRoleFromMembers(tx.sql, tx.guildId, role.id);
    await dropGrantsTo(tx, 'ROLE', role.id);
    await dropAssignedRoles(tx.sql, tx.guildId, [role.id]);
    tx.remove('role.deleted', role);
    recordAccessChange(tx, holders);
    return role.id;
  });
