import type { Guild } from '../entities/guild';
import { GuildArgs, PageArgs, RecordArgs } from '../schema/common';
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
  InvitationConnection,
  InvitationCreateInput,
  InvitationPreviewType,
  MembershipType,
  NewInvitationType,
  SignUpInput,
} from '../schema/invitation';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  createInvitation,
  deleteInvitation,
  listInvitations,
} from '../src/domain/people/invitations/invitations';
import { acceptInvitation, previewInvitation } from '../src/domain/people/invitations/join-guild';
import { signUpByInvitation } from '../src/domain/people/invitations/sign-up';

const Token = () => Arg('token', () => String, "The last part of the invitation's link.");

@Resolver(() => GuildType)
export class InvitationResolver {
  @FieldResolver(
    () => InvitationConnection,
    'Its invitations that are neither expired nor used up. Needs `MANAGE_MEMBERS`.',
    { twin: true },
  )
  invitations(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => listInvitations(reader, page));
  }

  @Query('public', () => InvitationPreviewType, 'Looks at an invitation. Null if it no longer works.', {
    nullable: true,
  })
  invitation(@Ctx() ctx: Context, @Token() token: string) {
    return previewInvitation(ctx, token);
  }

  @Mutation(
    'write',
    () => NewInvitationType,
    'Makes an invitation, and mails it if asked. Needs `MANAGE_MEMBERS`.',
  )
  invitationCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => InvitationCreateInput) input: InvitationCreateInput,
  ) {
    return createInvitation(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Withdraws an invitation, and returns its id. Needs `MANAGE_MEMBERS`.')
  invitationDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteInvitation(ctx, ref);
  }

  @Mutation(
    'write',
    () => MembershipType,
    "Joins an invitation's guild. Needs a sign-in or an unbound key with every scope.",
  )
  invitationAccept(@Ctx() ctx: Context, @Token() token: string) {
    return acceptInvitation(ctx, token);
  }

  @Mutation(
    'public',
    () => MembershipType,
    "Makes an account, joins the guild and sets the cookie. Only from the service's own pages.",
  )
  invitationSignUp(
    @Ctx() ctx: Context,
    @Token() token: string,
    @Input(() => SignUpInput) input: SignUpInput,
  ) {
    return signUpByInvitation(ctx, token, input);
  }
}
