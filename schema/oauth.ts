import { z } from 'zod';
import { listOf } from '../src/platform/validation';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { redirectUri } from './redirect-uri';
import { defaultable, name } from './rules';
import { DateTime } from './scalars';
import { Scope } from './user';

@ObjectType('An app that may ask users for access.')
export class OAuthClientType {
  @Field(() => ID, 'Its `client_id`.') id!: string;
  @Field(() => String, 'What its owner calls it. Nobody has verified this.') name!: string;
  @Optional(() => [String], 'Where codes may be sent. Only its owner sees them.') redirectUris?: string[];
  @Optional(() => Boolean, 'Whether it is confidential. Only its owner sees this.') requiresSecret?: boolean;
  @Field(() => Boolean, 'Whether it introduced itself, instead of being registered by a user.')
  selfRegistered!: boolean;
  @Optional(() => String, 'The host that publishes its metadata document, if it has one.') publisher?: string;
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

/** Anyone can have these stored, so they are kept small. */
export const unownedRedirectUris = redirectUris.refine(
  (uris) => Buffer.byteLength(uris.join('')) <= 2000,
  'must have at most 2,000 bytes together',
);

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

export const AUTH_METHODS = ['client_secret_basic', 'client_secret_post', 'none'] as const;

@InputType('An app that registers itself, as RFC 7591 defines it.')
export class OAuthRegistrationInput {
  @Optional(() => String, 'What users see on the consent page.', defaultable(name)) clientName?: string;
  @Field(() => [String], 'Where codes may be sent.', unownedRedirectUris) redirectUris!: string[];
  @Optional(
    () => String,
    '`none` for an app that cannot keep a secret, `client_secret_post`, or by default `client_secret_basic`.',
    defaultable(z.enum(AUTH_METHODS)),
  )
  tokenEndpointAuthMethod?: string;
}

@ObjectType('An app that has just registered itself.')
export class OAuthRegistrationType {
  @Field(() => ID, 'Its `client_id`.') clientId!: string;
  @Optional(() => String, 'Its secret, which cannot be read again. A public client has none.')
  clientSecret?: string;
  @Field(() => String, 'What users see on the consent page.') clientName!: string;
  @Field(() => [String], 'Where codes may be sent.') redirectUris!: string[];
  @Field(() => String, 'How it proves who it is.') tokenEndpointAuthMethod!: string;
}

/** The flow judges these itself, since each of its refusals must carry the name that RFC 6749 gives it. */
const parameter = z.string();
const optionalParameter = parameter.nullable();

@ObjectType('What the caller has granted one app.')
export class OAuthGrantType {
  @Field(() => OAuthClientType, 'The app.') client!: OAuthClientType;
  @Field(() => [Scope], 'What it may do.') scopes!: string[];
  @Optional(() => [ID], 'The only guilds that it reaches. Null if it reaches all that the caller is in.')
  guildIds?: string[];
  @Field(() => DateTime, 'When the oldest grant that still holds was made.') createdAt!: string;
}

export const MAX_STATE = 4000;

@InputType("An app's request for access, as RFC 6749 and RFC 7636 define it.")
export class OAuthRequestInput {
  @Field(() => ID, 'The app: its id, or the address of its metadata document.') clientId!: string;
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
  @Optional(
    () => String,
    "The MCP server's address, for tokens that work only there (RFC 8707).",
    optionalParameter,
  )
  resource?: string | null;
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
  @Optional(() => ID, "Narrows the grant to one of the user's guilds.") guildId?: string | null;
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
  @Optional(
    () => String,
    'What the access token is for, within what was granted (RFC 8707).',
    optionalParameter,
  )
  resource?: string | null;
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
  @Field(() => String, 'Gets the next pair. A minute after its first use, another use revokes the grant.')
  refreshToken!: string;
  @Field(() => [Scope], 'What the access token may do.') scopes!: string[];
}
