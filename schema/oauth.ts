import { z } from 'zod';
import { listOf } from '../src/platform/validation';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { redirectUri } from './redirect-uri';
import { name } from './rules';
import { DateTime } from './scalars';
import { Scope } from './user';

@ObjectType('An app that may ask users for access.')
export class OAuthClientType {
  @Field(() => ID, 'Its `client_id`.') id!: string;
  @Field(() => String, 'What its owner calls it. Nobody has verified this.') name!: string;
  @Optional(() => [String], 'Where codes may be sent. Only its owner sees them.') redirectUris?: string[];
  @Optional(() => Boolean, 'Whether it is confidential. Only its owner sees this.') requiresSecret?: boolean;
}

@ObjectType('An app with its new secret.')
export class OAuthClientWithSecretType {
  @Field(() => OAuthClientType, 'The app.') client!: OAuthClientType;
  @Optional(() => String, 'The secret, which cannot be read again. A public client has none.')
  secret?: string;
}

const redirectUris = listOf(redirectUri, 20)
  .refine((uris) => uris.length > 0, 'must hold at least one URI')
  .meta({ minItems: 1 })
  .transform((uris) => [...new Set(uris)]);

@InputType('A new app.')
export class OAuthClientCreateInput {
  @Field(() => String, 'What users see on the consent page.', name) name!: string;
  @Field(() => [String], 'Where codes may be sent.', redirectUris) redirectUris!: string[];
  @Optional(() => Boolean, 'False for an app that cannot keep a secret.') requiresSecret?: boolean;
}

@InputType('Changes to an app. What is left out is kept.')
export class OAuthClientUpdateInput {
  @Optional(() => String, 'What users see on the consent page.', name) name?: string;
  @Optional(() => [String], 'Where codes may be sent.', redirectUris) redirectUris?: string[];
  @Optional(() => Boolean, "Changing this ends all of the app's tokens.") requiresSecret?: boolean;
}

/** The flow judges these itself, since each of its refusals must carry the name that RFC 6749 gives it. */
const parameter = z.string();
const optionalParameter = parameter.nullable();

@ObjectType('What the caller has granted one app.')
export class OAuthGrantType {
  @Field(() => OAuthClientType, 'The app.') client!: OAuthClientType;
  @Field(() => [Scope], 'What it may do.') scopes!: string[];
  @Field(() => DateTime, 'When the oldest grant that still holds was made.') createdAt!: string;
}

export const MAX_STATE = 4000;

@InputType("An app's request for access, as RFC 6749 and RFC 7636 define it.")
export class OAuthRequestInput {
  @Field(() => ID, 'The app.') clientId!: string;
  @Field(() => String, 'One of its registered URIs.', parameter) redirectUri!: string;
  @Field(() => String, 'Any of `read`, `write` and `delete`, separated by spaces.', parameter) scope!: string;
  @Optional(
    () => String,
    `Handed back to the app unchanged. At most ${MAX_STATE.toLocaleString('en')} characters.`,
    optionalParameter,
  )
  state?: string | null;
  @Optional(() => String, 'Only `code`.', optionalParameter) responseType?: string | null;
  @Optional(() => String, 'The PKCE challenge, which a public client must send.', optionalParameter)
  codeChallenge?: string | null;
  @Optional(
    () => String,
    'Only `S256`, which is also what a challenge without a method is read as.',
    optionalParameter,
  )
  codeChallengeMethod?: string | null;
}

@ObjectType('What a user is asked to consent to.')
export class OAuthRequestType {
  @Field(() => OAuthClientType, 'The app that asks.') client!: OAuthClientType;
  @Field(() => [Scope], 'What it asks for.') scopes!: string[];
  @Field(() => String, "The host that gets the answer, or a native app's scheme.") redirectHost!: string;
  @Optional(() => String, 'Why the request cannot be approved, if it cannot.') problem?: string;
}

const OAuthDecision = enumOf(
  'OAuthDecision',
  "A user's answer to an app. `ASK` needs no credential, and leads to the consent page.",
  ['ASK', 'APPROVE', 'DENY'],
);

@ArgsType()
export class OAuthAuthorizeArgs {
  @Field(() => OAuthRequestInput, "The app's request.") request!: OAuthRequestInput;
  @Field(() => OAuthDecision, "The user's answer.") decision!: keyof typeof OAuthDecision;
  @Field(() => Boolean, 'If false, a flawed request is refused instead of being reported to the app.', {
    defaultValue: true,
  })
  redirectErrors!: boolean;
}

@InputType("An app's credentials, unless they are sent as Basic in the `Authorization` header.")
export abstract class OAuthClientCredentials {
  @Optional(() => ID, 'The app.') clientId?: string | null;
  @Optional(() => String, "A confidential client's secret.", optionalParameter) clientSecret?: string | null;
}

@InputType('A request for tokens.')
export class OAuthTokenInput extends OAuthClientCredentials {
  @Optional(() => String, '`authorization_code` or `refresh_token`.', optionalParameter) grantType?:
    string | null;
  @Optional(() => String, 'The authorization code.', optionalParameter) code?: string | null;
  @Optional(() => String, 'The URI that the code was sent to.', optionalParameter) redirectUri?:
    string | null;
  @Optional(() => String, 'The PKCE verifier, if the code had a challenge.', optionalParameter)
  codeVerifier?: string | null;
  @Optional(() => String, 'The newest refresh token.', optionalParameter) refreshToken?: string | null;
  @Optional(() => String, 'On a refresh, fewer scopes than were granted.', optionalParameter) scope?:
    string | null;
}

@InputType('A token to end.')
export class OAuthTokenRevokeInput extends OAuthClientCredentials {
  @Optional(
    () => String,
    'An access token, or a refresh token, which ends its whole grant.',
    optionalParameter,
  )
  token?: string | null;
}

@ObjectType('A new pair of tokens.')
export class OAuthTokensType {
  @Field(() => String, 'Sent as `Authorization: Bearer`.') accessToken!: string;
  @Field(() => Int, 'The seconds for which the access token holds.') expiresIn!: number;
  @Field(() => String, 'Gets the next pair, once.') refreshToken!: string;
  @Field(() => [Scope], 'What the access token may do.') scopes!: string[];
}
