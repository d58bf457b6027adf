import type { Row } from '../entities/columns';
import type { User } from '../entities/user';
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from '../schema/decorators';
import { IdentityLinkArgs, IdentityType, SignInOptionsType } from '../schema/identity';
import { UserType } from '../schema/user';
import type { Context } from '../src/domain/kernel/context';
import { listIdentities, startLinking, unlinkIdentity } from '../src/domain/people/identities/linking';
import { signInOptions } from '../src/domain/people/identities/sign-in-options';

@Resolver(() => UserType)
export class IdentityResolver {
  @Query('public', () => SignInOptionsType, 'The ways to sign in to this server.')
  signInOptions(@Ctx() ctx: Context) {
    return signInOptions(ctx.services);
  }

  @FieldResolver(() => [IdentityType], 'Their accounts at sign-in providers. Not for apps.', {
    needs: 'read',
  })
  identities(@Ctx() ctx: Context, @Root() user: Row<User>) {
    return listIdentities(ctx, user.id);
  }

  @Mutation(
    'write',
    () => String,
    "Returns the address at which the caller's browser links an account at a provider, within 20 minutes. Needs a sign-in.",
  )
  identityLinkStart(@Ctx() ctx: Context, @Args(() => IdentityLinkArgs) args: IdentityLinkArgs) {
    return startLinking(ctx, args);
  }

  @Mutation('delete', () => ID, "Unlinks one of the caller's identities, unless it is their last way in.")
  identityUnlink(@Ctx() ctx: Context, @Arg('id', () => ID, 'The identity.') id: string) {
    return unlinkIdentity(ctx, id);
  }
}
