import { Grant, type SubjectKind } from '../../../../entities/grant';
import { type Permission, PERMISSIONS, permissionsOf } from '../../../../entities/permission';
import { Team } from '../../../../entities/team';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { type GrantTargetInput, PermissionInput, PresetInput } from '../../../../schema/permission';
import { invalid, unknownReference } from '../../../platform/errors';
import { membersUnder, recordAccessChange } from '../../kernel/access-change';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireMembers } from '../../kernel/member-references';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { warnOfGroupShare } from './share-warning';

async function subjectOf(tx: GuildTransaction, { userId, roleId, teamId }: GrantTargetInput) {
  if ([userId, roleId, teamId].filter(Boolean).length !== 1) {
    throw invalid('userId', 'or a role or a team must be given, and only one of them');
  }
  if (userId) await requireMembers(tx, [userId], 'userId');
  if (teamId) await tx.references(Team, [teamId], 'teamId');
  if (roleId && !tx.directory.roles.has(roleId)) throw unknownReference('roleId', 'a role of this guild');
  const subjectKind: SubjectKind = userId ? 'USER' : roleId ? 'ROLE' : 'TEAM';
  return { subjectKind, subjectId: userId ?? roleId ?? teamId ?? '' };
}

/** Sets what one subject is given at one scope, and returns it. */
async function regrant(
  tx: GuildTransaction,
  input: GrantTargetInput,
  holds: (permission: Permission, held: boolean) => boolean,
) {
  const projectId = input.projectId ? tx.projectReference(input.projectId).id : null;
  tx.require('MANAGE_PERMISSIONS', projectId);
  const scope = { ...(await subjectOf(tx, input)), projectId };

  const [existing] = await tx.find(Grant, scope);
  const before = existing?.permissions ?? [];
  const permissions = PERMISSIONS.filter((permission) => holds(permission, before.includes(permission)));
  const changed = PERMISSIONS.filter(
    (permission) => before.includes(permission) !== permissions.includes(permission),
  );
  for (const permission of changed) tx.require(permission, projectId);
  if (changed.length === 0) return permissions;

  const reached = await membersUnder(tx, scope.subjectKind, scope.subjectId);
  const grant = existing ?? tx.create(Grant, scope);
  grant.permissions = permissions;
  if (permissions.length === 0) tx.em.remove(grant);
  recordAccessChange(tx, reached);
  tx.record('grant.updated', grant, {
    title: `${scope.subjectKind.toLowerCase()} ${scope.subjectId}`,
    fields: [{ field: 'permissions', from: before, to: permissions }],
  });
  if (!existing) await warnOfGroupShare(tx, grant);
  return permissions;
}

const setPermission =
  (granted: boolean) => (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<PermissionInput>) =>
    inGuild(ctx, ref.guildId, (tx) => {
      const input = validateInput(PermissionInput, given);
      return regrant(tx, input, (permission, held) => (permission === input.permission ? granted : held));
    });

export const grantPermission = setPermission(true);
export const revokePermission = setPermission(false);

export const applyPreset = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<PresetInput>) =>
  inGuild(ctx, ref.guildId, (tx) => {
    const input = validateInput(PresetInput, given);
    const permissions = permissionsOf(input.preset);
    return regrant(tx, input, (permission) => permissions.includes(permission));
  });

export async function dropGrantsTo(
  tx: GuildTransaction,
  subjectKind: SubjectKind,
  subjectId: string,
): Promise<void> {
  tx.em.remove(await tx.find(Grant, { subjectKind, subjectId }));
}
