import type { Guild } from '../entities/guild';
import type { Member } from '../entities/member';
import { PageArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { MemberConnection, MemberInput, MemberType, RoleType, TeamType } from '../schema/member';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  accountNames,
  listMembers,
  maySeeAddressOf,
  teamsByIds,
} from '../src/domain/people/members/read-members';
import { setMember } from '../src/domain/people/members/set-member';
import { removeMember } from '../src/domain/workflows/remove-member';
import { rolesByIds } from './actors';
import { batch, byId, oncePer } from './loader';
import { members } from './loaders';

const teams = byId(teamsByIds);

// Not through a reader: an operator who has just added a member need not be one.
const accounts = oncePer((ctx: Context) =>
  batch(
    (ids) => accountNames({ sql: ctx.services.db }, ids),
    ({ id }) => id,
  ),
);

@Resolver(() => GuildType)
export class GuildMembersResolver {
  @FieldResolver(() => MemberConnection, 'Its members, by id.')
  members(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => listMembers(reader, page));
  }

  @FieldResolver(() => MemberType, 'One member.', { nullable: true })
  member(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, "The user's id.") id: string) {
    return members.one(ctx, guild.id, id);
  }

  @FieldResolver(() => MemberType, 'The caller as a member.')
  me(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, (reader) => reader.member);
  }

  @FieldResolver(() => MemberType, 'The member who holds every permission.')
  owner(@Ctx() ctx: Context, @Root() guild: Guild) {
    return members.one(ctx, guild.id, guild.ownerId);
  }
}

@Resolver(() => MemberType)
export class MemberResolver {
  @FieldResolver(() => String, 'Their name in this guild, or else that of their account.')
  async name(@Ctx() ctx: Context, @Root() member: Member) {
    return member.nickname ?? (await accounts(ctx).load({ key: member.id, rows: 1 }))[0]?.name;
  }

  @FieldResolver(
    () => String,
    'Their confirmed mail address. Shown to themselves, and with `MANAGE_MEMBERS`.',
    {
      nullable: true,
    },
  )
  async email(@Ctx() ctx: Context, @Root() member: Member) {
    if (!(await maySeeAddressOf(ctx, member))) return null;
    return (await accounts(ctx).load({ key: member.id, rows: 1 }))[0]?.email;
  }

  @FieldResolver(() => [RoleType], 'Their roles, without `@everyone`.')
  roles(@Ctx() ctx: Context, @Root() member: Member) {
    return reading(ctx, member.guildId, (reader) => rolesByIds(reader, member.roleIds));
  }

  @FieldResolver(() => [TeamType], 'Their teams.')
  teams(@Ctx() ctx: Context, @Root() member: Member) {
    return teams.many(ctx, member.guildId, member.teamIds);
  }

  @Mutation(
    'write',
    () => MemberType,
    'Changes the member with this user id. An operator can also add a user this way.',
  )
  memberSet(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => MemberInput) input: MemberInput,
  ) {
    return setMember(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    'Removes a member, and returns their id. Needs `MANAGE_MEMBERS`, unless it is the caller.',
  )
  memberRemove(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return removeMember(ctx, ref);
  }
}
