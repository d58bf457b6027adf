import { z } from 'zod';
import { Role } from '../../../../entities/role';
import { clearable, name, platformId } from '../../../../schema/rules';
import { AppError, invalid, taken } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import { isAdministrator } from '../../kernel/access';
import type { Context } from '../../kernel/context';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { dropAssignedRoles } from '../../work/tasks/task-references.sql';
import { dropGrantsTo } from '../permissions/grants';
import { requireAllOf, requireEverything } from '../permissions/handing-out';
import { dropRoleFromMembers } from './members.sql';

const MAX_ROLES = 1000;

const bitField = z.string().regex(/^\d{1,40}$/, 'must be a bit field in decimal digits');

const roleInput = z.object({
  name,
  platformPermissions: clearable(bitField)
    .transform((bits) => (bits === undefined ? bits : String(BigInt(bits ?? 0))))
    .optional(),
});

export const createRole = (ctx: Context, ref: GuildRef, given: unknown) =>
  inGuild(ctx, ref.guildId, (tx) => {
    tx.require('MANAGE_MEMBERS');
    const { id, ...input } = validate(roleInput.extend({ id: clearable(platformId) }), given);
    if (id && tx.directory.roles.has(id)) throw taken('id', 'role');
    if (tx.directory.roles.size >= MAX_ROLES)
      throw new AppError('QUOTA_EXCEEDED', `A guild can have ${MAX_ROLES} roles. Delete one first.`);
    const role = tx.create(Role, { ...input, id: id ?? undefined });
    if (isAdministrator(role)) requireEverything(tx);
    tx.record('role.created', role);
    return role;
  });

export const updateRole = (ctx: Context, ref: RecordRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const role = await tx.get(Role, ref.id, 'MANAGE_MEMBERS');
    const wasAdministrator = isAdministrator(role);
    tx.update('role.updated', role, validate(roleInput.partial(), given));
    if (isAdministrator(role) !== wasAdministrator) {
      requireEverything(tx);
      tx.recordAccessChange();
    }
    return role;
  });

export const deleteRole = (ctx: Context, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const role = await tx.get(Role, ref.id, 'MANAGE_MEMBERS');
    if (role.id === tx.guildId) throw invalid('id', 'names @everyone, which cannot be deleted');
    requireAllOf(tx, 'ROLE', role.id, 'taking');

    await dropRoleFromMembers(tx.sql, tx.guildId, role.id);
    await dropGrantsTo(tx, 'ROLE', role.id);
    await dropAssignedRoles(tx.sql, tx.guildId, [role.id]);
    tx.remove('role.deleted', role);
    tx.recordAccessChange();
    return role.id;
  });
