import type { Guild } from '../entities/guild';
import type { Role } from '../entities/role';
import type { Team } from '../entities/team';
import { GuildArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Mutation,
  OptionalArg,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { RoleType, TeamType } from '../schema/member';
import {
  Permission,
  PermissionInput,
  PermissionMatrixInput,
  PermissionMatrixType,
  PermissionSetType,
  PresetInput,
} from '../schema/permission';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { applyPreset, grantPermission, revokePermission } from '../src/domain/people/permissions/grants';
import {
  directPermissions,
  effectivePermissions,
  heldPermissions,
  permissionMatrix,
} from '../src/domain/people/permissions/read-permissions';

const OnlyProject = () => OptionalArg('projectId', () => ID, 'Keeps this project alone.');

@Resolver(() => GuildType)
export class PermissionResolver {
  @FieldResolver(() => [Permission], 'What the caller holds guild-wide.')
  myPermissions(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, heldPermissions);
  }

  @FieldResolver(
    () => PermissionSetType,
    'All that a member holds. For anyone but oneself it needs `MANAGE_PERMISSIONS`.',
    { twin: true },
  )
  memberPermissions(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('userId', () => ID, 'The member.') userId: string,
    @OnlyProject() projectId?: string,
  ) {
    return reading(ctx, guild.id, (reader) => effectivePermissions(reader, userId, projectId));
  }

  @FieldResolver(
    () => PermissionMatrixType,
    'The direct grants of users, teams and roles. Needs `MANAGE_PERMISSIONS`.',
    { twin: true },
  )
  permissionMatrix(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Input(() => PermissionMatrixInput) input: PermissionMatrixInput,
  ) {
    return reading(ctx, guild.id, (reader) => permissionMatrix(reader, input));
  }

  @Mutation(
    'write',
    () => [Permission],
    "Grants a permission that the caller holds. Returns the subject's grants at that scope.",
  )
  permissionGrant(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => PermissionInput) input: PermissionInput,
  ) {
    return grantPermission(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => [Permission],
    "Takes back a subject's own grant. Returns its grants at that scope.",
  )
  permissionRevoke(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => PermissionInput) input: PermissionInput,
  ) {
    return revokePermission(ctx, ref, input);
  }

  @Mutation('write', () => [Permission], "Replaces a subject's grants at one scope, and returns them.")
  permissionPresetApply(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => PresetInput) input: PresetInput,
  ) {
    return applyPreset(ctx, ref, input);
  }
}

@Resolver(() => RoleType)
export class RolePermissionsResolver {
  @FieldResolver(() => PermissionSetType, 'What is granted to it. Needs `MANAGE_PERMISSIONS`.', {
    needs: 'read',
  })
  permissions(@Ctx() ctx: Context, @Root() role: Role, @OnlyProject() projectId?: string) {
    return reading(ctx, role.guildId, (reader) => directPermissions(reader, 'ROLE', role.id, projectId));
  }
}

@Resolver(() => TeamType)
export class TeamPermissionsResolver {
  @FieldResolver(() => PermissionSetType, 'What is granted to it. Needs `MANAGE_PERMISSIONS`.', {
    needs: 'read',
  })
  permissions(@Ctx() ctx: Context, @Root() team: Team, @OnlyProject() projectId?: string) {
    return reading(ctx, team.guildId, (reader) => directPermissions(reader, 'TEAM', team.id, projectId));
  }
}
