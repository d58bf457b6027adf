import type { Row } from '../entities/columns';
import type { User } from '../entities/user';
import { PageArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Mutation,
  Query,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  UserConnection,
  UserCreateInput,
  UserType,
  UserUpdateInput,
  ViewerUpdateInput,
} from '../schema/user';
import type { Context } from '../src/domain/kernel/context';
import { pendingEmailOf } from '../src/domain/people/accounts/addresses';
import { hasPassword, needsCurrentPassword, updateViewer } from '../src/domain/people/accounts/own-account';
import { createUser, updateUser } from '../src/domain/people/accounts/provision-users';
import { createSignInLinkFor } from '../src/domain/people/accounts/sign-in-links';
import { guildsOf, listUsers, viewerOf } from '../src/domain/people/accounts/users';

@Resolver(() => UserType)
export class UserResolver {
  @Query('public', () => String, 'A greeting, to show that the service answers.')
  greeting() {
    return 'Hello from Guildhall';
  }

  @Query('read', () => UserType, 'The user whom the credential acts for.')
  viewer(@Ctx() ctx: Context) {
    return viewerOf(ctx);
  }

  @Query('read', () => UserConnection, 'Every account. For operators.')
  users(@Ctx() ctx: Context, @Args(() => PageArgs) page: PageArgs) {
    return listUsers(ctx, page);
  }

  @FieldResolver(() => [GuildType], 'The guilds that they are a member of and the credential reaches.', {
    needs: 'read',
  })
  guilds(@Ctx() ctx: Context, @Root() user: Row<User>) {
    return guildsOf(ctx, user.id);
  }

  @FieldResolver(() => String, 'An address that counts once the link mailed to it is used.', {
    nullable: true,
  })
  pendingEmail(@Ctx() ctx: Context, @Root() user: Row<User>) {
    return pendingEmailOf(ctx, user);
  }

  @FieldResolver(() => Boolean, 'Whether a password is set.')
  hasPassword(@Ctx() ctx: Context, @Root() user: Row<User>) {
    return hasPassword(ctx, user.id);
  }

  @FieldResolver(() => Boolean, 'Whether `viewerUpdate` would ask this caller for the current password.')
  needsCurrentPassword(@Ctx() ctx: Context, @Root() user: Row<User>) {
    return needsCurrentPassword(ctx, user.id);
  }

  @Mutation(
    'write',
    () => UserType,
    "Changes the caller's account. Needs a sign-in or an unbound key with every scope.",
  )
  viewerUpdate(@Ctx() ctx: Context, @Input(() => ViewerUpdateInput) input: ViewerUpdateInput) {
    return updateViewer(ctx, input);
  }

  @Mutation('write', () => UserType, 'Makes an account. For operators.')
  userCreate(@Ctx() ctx: Context, @Input(() => UserCreateInput) input: UserCreateInput) {
    return createUser(ctx, input);
  }

  @Mutation(
    'write',
    () => UserType,
    'Changes an account. For operators. In a browser, their own address and password are changed by `viewerUpdate`.',
  )
  userUpdate(
    @Ctx() ctx: Context,
    @Arg('id', () => ID, 'The user.') id: string,
    @Input(() => UserUpdateInput) input: UserUpdateInput,
  ) {
    return updateUser(ctx, id, input);
  }

  @Mutation(
    'write',
    () => String,
    'Returns a link that signs a user in once, within the hour. For operators; logged.',
  )
  userSignInLinkCreate(@Ctx() ctx: Context, @Arg('userId', () => ID, 'The user.') userId: string) {
    return createSignInLinkFor(ctx, userId);
  }
}
