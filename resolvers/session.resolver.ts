import { Arg, Args, Ctx, Input, Mutation, Query, Resolver } from '../schema/decorators';
import { SessionType, SignInInput, SignInLinkRequestArgs, SignInLinkType } from '../schema/session';
import type { Context } from '../src/domain/kernel/context';
import { sendsMail } from '../src/domain/messages/mail/deliver-mail';
import { signOut } from '../src/domain/people/accounts/sessions';
import { requestSignInLink, signIn, signInWithLink } from '../src/domain/people/accounts/sign-in';
import { findSignInLink } from '../src/domain/people/accounts/sign-in-links';

const Token = () => Arg('token', () => String, "The last part of the link's path.");

@Resolver()
export class SessionResolver {
  @Query(
    'public',
    () => Boolean,
    'Whether a mail server is set. Without one, mail is only written to the outbox.',
  )
  sendsMail(@Ctx() ctx: Context) {
    return sendsMail(ctx.services);
  }

  @Query(
    'public',
    () => SignInLinkType,
    'Looks at a sign-in link without spending it. Null if it no longer works.',
    { nullable: true },
  )
  signInLink(@Ctx() ctx: Context, @Token() token: string) {
    return findSignInLink(ctx, token);
  }

  @Mutation(
    'public',
    () => SessionType,
    "Signs in by password and sets the cookie. Only from the service's own pages.",
  )
  signIn(@Ctx() ctx: Context, @Input(() => SignInInput) input: SignInInput) {
    return signIn(ctx, input);
  }

  @Mutation(
    'public',
    () => SessionType,
    "Spends a link and sets the cookie. Only from the service's own pages.",
  )
  signInWithLink(@Ctx() ctx: Context, @Token() token: string) {
    return signInWithLink(ctx, token);
  }

  @Mutation('public', () => Boolean, "Ends the cookie's session, if there is one. Always true.")
  signOut(@Ctx() ctx: Context) {
    return signOut(ctx);
  }

  @Mutation('public', () => Boolean, "Mails a sign-in link if the address is an account's. True either way.")
  signInLinkRequest(@Ctx() ctx: Context, @Args(() => SignInLinkRequestArgs) args: SignInLinkRequestArgs) {
    return requestSignInLink(ctx, args);
  }
}
