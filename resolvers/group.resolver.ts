import type { Guild } from '../entities/guild';
import type { Role } from '../entities/role';
import type { Team } from '../entities/team';
import { GuildArgs, PageArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  MemberConnection,
  RoleCreateInput,
  RoleType,
  RoleUpdateInput,
  TeamCreateInput,
  TeamType,
  TeamUpdateInput,
} from '../schema/member';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  listMembersOfRole,
  listMembersOfTeam,
  listTeams,
  teamsByIds,
} from '../src/domain/people/members/read-members';
import { createRole, deleteRole, updateRole } from '../src/domain/people/members/roles';
import { createTeam, deleteTeam, updateTeam } from '../src/domain/people/members/teams';

@Resolver(() => GuildType)
export class RolesResolver {
  @FieldResolver(() => [RoleType], 'Its roles, `@everyone` among them.')
  roles(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, (reader) => [...reader.directory.roles.values()]);
  }

  @FieldResolver(() => RoleType, 'One role.', { nullable: true })
  role(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The role.') id: string) {
    return reading(ctx, guild.id, (reader) => reader.directory.roles.get(id));
  }

  @Mutation('write', () => RoleType, 'Makes a role. Needs `MANAGE_MEMBERS`.')
  roleCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => RoleCreateInput) input: RoleCreateInput,
  ) {
    return createRole(ctx, ref, input);
  }

  @Mutation('write', () => RoleType, 'Changes a role. Needs `MANAGE_MEMBERS`.')
  roleUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => RoleUpdateInput) input: RoleUpdateInput,
  ) {
    return updateRole(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes a role with its grants and assignments, and returns its id.')
  roleDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteRole(ctx, ref);
  }
}

@Resolver(() => GuildType)
export class TeamsResolver {
  @FieldResolver(() => [TeamType], 'Its teams.')
  teams(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listTeams);
  }

  @FieldResolver(() => TeamType, 'One team.', { nullable: true })
  team(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The team.') id: string) {
    return reading(ctx, guild.id, async (reader) => (await teamsByIds(reader, [id]))[0]);
  }

  @Mutation('write', () => TeamType, 'Makes a team. Needs `MANAGE_MEMBERS`.')
  teamCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => TeamCreateInput) input: TeamCreateInput,
  ) {
    return createTeam(ctx, ref, input);
  }

  @Mutation('write', () => TeamType, 'Renames a team. Needs `MANAGE_MEMBERS`.')
  teamUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => TeamUpdateInput) input: TeamUpdateInput,
  ) {
    return updateTeam(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes a team with its grants, and returns its id.')
  teamDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteTeam(ctx, ref);
  }
}

@Resolver(() => RoleType)
export class RoleMembersResolver {
  @FieldResolver(() => MemberConnection, 'Its members, by id.', { needs: 'read' })
  members(@Ctx() ctx: Context, @Root() role: Role, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, role.guildId, (reader) => listMembersOfRole(reader, role.id, page));
  }
}

@Resolver(() => TeamType)
export class TeamMembersResolver {
  @FieldResolver(() => MemberConnection, 'Its members, by id.', { needs: 'read' })
  members(@Ctx() ctx: Context, @Root() team: Team, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, team.guildId, (reader) => listMembersOfTeam(reader, team.id, page));
  }
}
