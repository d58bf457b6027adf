import { Arg, Args, Ctx, ID, Input, Mutation, Query, Resolver } from '../schema/decorators';
import {
  OAuthAuthorizeArgs,
  OAuthClientCreateInput,
  OAuthClientType,
  OAuthClientUpdateInput,
  OAuthClientWithSecretType,
  OAuthGrantType,
  OAuthRegistrationInput,
  OAuthRegistrationType,
  OAuthRequestInput,
  OAuthRequestType,
  OAuthTokenInput,
  OAuthTokenRevokeInput,
  OAuthTokensType,
} from '../schema/oauth';
import { listAuthorisedApps, revokeAccess } from '../src/domain/integrations/oauth/authorised-apps';
import { authorize, describeRequest } from '../src/domain/integrations/oauth/authorize';
import {
  createClient,
  deleteClient,
  listClients,
  lookUpClient,
  rotateClientSecret,
  updateClient,
} from '../src/domain/integrations/oauth/clients';
import { registerClient } from '../src/domain/integrations/oauth/registration';
import { exchangeForTokens, revokeToken } from '../src/domain/integrations/oauth/tokens';
import type { Context } from '../src/domain/kernel/context';

const ClientId = (name = 'id') => Arg(name, () => ID, 'The app.');

@Resolver()
export class OAuthClientResolver {
  @Query('read', () => [OAuthClientType], 'The apps that the caller owns.')
  oauthClients(@Ctx() ctx: Context) {
    return listClients(ctx);
  }

  @Query('read', () => OAuthClientType, "An app. Of another's, only the name is told.", { nullable: true })
  oauthClient(@Ctx() ctx: Context, @ClientId() id: string) {
    return lookUpClient(ctx, id);
  }

  @Mutation('write', () => OAuthClientWithSecretType, 'Registers an app.')
  oauthClientCreate(@Ctx() ctx: Context, @Input(() => OAuthClientCreateInput) input: OAuthClientCreateInput) {
    return createClient(ctx, input);
  }

  @Mutation(
    'public',
    () => OAuthRegistrationType,
    'Lets an app register itself. It lapses unless someone authorises it.',
  )
  oauthClientRegister(
    @Ctx() ctx: Context,
    @Input(() => OAuthRegistrationInput) input: OAuthRegistrationInput,
  ) {
    return registerClient(ctx, input);
  }

  @Mutation('write', () => OAuthClientType, "Changes one of the caller's apps.")
  oauthClientUpdate(
    @Ctx() ctx: Context,
    @ClientId() id: string,
    @Input(() => OAuthClientUpdateInput) input: OAuthClientUpdateInput,
  ) {
    return updateClient(ctx, id, input);
  }

  @Mutation('write', () => OAuthClientWithSecretType, "Replaces an app's secret, and ends all its tokens.")
  oauthClientSecretRotate(@Ctx() ctx: Context, @ClientId() id: string) {
    return rotateClientSecret(ctx, id);
  }

  @Mutation('delete', () => ID, 'Deletes an app, ends all its tokens, and returns its id.')
  oauthClientDelete(@Ctx() ctx: Context, @ClientId() id: string) {
    return deleteClient(ctx, id);
  }
}

@Resolver()
export class OAuthFlowResolver {
  @Query('public', () => String, "The authorization server's identifier, under which its endpoints lie.")
  oauthIssuer(@Ctx() ctx: Context) {
    return ctx.services.urls.base;
  }

  @Query('read', () => OAuthRequestType, "Checks an app's request, and describes it for a consent page.")
  oauthRequest(
    @Ctx() ctx: Context,
    @Arg('request', () => OAuthRequestInput, "The app's request.") request: OAuthRequestInput,
  ) {
    return describeRequest(ctx, request);
  }

  @Mutation(
    'public',
    () => String,
    "Answers an app's request, and returns the URL to go to. Deciding needs a sign-in, or a key with the scopes asked for.",
  )
  oauthAuthorize(@Ctx() ctx: Context, @Args(() => OAuthAuthorizeArgs) args: OAuthAuthorizeArgs) {
    return authorize(ctx, args);
  }

  @Mutation('public', () => OAuthTokensType, 'Exchanges an authorization code or a refresh token for tokens.')
  oauthTokenCreate(@Ctx() ctx: Context, @Input(() => OAuthTokenInput) input: OAuthTokenInput) {
    return exchangeForTokens(ctx, input);
  }

  @Mutation('public', () => Boolean, "Ends one of an app's tokens. It is true whether or not there was one.")
  oauthTokenRevoke(@Ctx() ctx: Context, @Input(() => OAuthTokenRevokeInput) input: OAuthTokenRevokeInput) {
    return revokeToken(ctx, input);
  }

  @Query('read', () => [OAuthGrantType], 'The apps that the caller has authorised.')
  oauthGrants(@Ctx() ctx: Context) {
    return listAuthorisedApps(ctx);
  }

  @Mutation(
    'credential',
    () => ID,
    'Ends all that the caller has granted an app. Needs the scope `delete`, or a token of that very app.',
  )
  oauthAccessRevoke(@Ctx() ctx: Context, @ClientId('clientId') clientId: string) {
    return revokeAccess(ctx, clientId);
  }
}
