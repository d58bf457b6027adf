import { IDENTITY_PROVIDERS, type IdentityProvider as ProviderName } from '../entities/identity';
import { ArgsType, enumOf, Field, ID, ObjectType, Optional } from './decorators';
import { anyText, clearable } from './rules';
import { DateTime } from './scalars';

const IdentityProvider = enumOf(
  'IdentityProvider',
  "Where people can prove who they are: the operator's OpenID Connect provider, or Discord.",
  IDENTITY_PROVIDERS,
);

@ObjectType('A provider that this server lets people sign in with.')
class SignInProviderType {
  @Field(() => IdentityProvider, 'Which one it is.') id!: string;
  @Field(() => String, 'What people call it.') name!: string;
  @Field(() => String, 'Where a browser begins. It may add `next`, or the token of an `invitation`.')
  url!: string;
}

@ObjectType('The ways to sign in to this server.')
export class SignInOptionsType {
  @Field(() => Boolean, 'Whether passwords and mailed links work.') password!: boolean;
  @Field(() => [SignInProviderType], 'The providers that are set up.') providers!: SignInProviderType[];
}

@ObjectType("A user's account at a provider, which signs them in here.")
export class IdentityType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => IdentityProvider, 'Where it is.') provider!: string;
  @Field(() => String, 'Their address or handle there.') label!: string;
  @Field(() => Boolean, 'False while this server is not set up for the provider that issued it.')
  signsIn!: boolean;
  @Field(() => DateTime, 'When it was linked.') createdAt!: string;
}

@ArgsType()
export class IdentityLinkArgs {
  @Field(() => IdentityProvider, 'Where the account to link is.') provider!: ProviderName;
  @Optional(() => String, 'Needed where `needsCurrentPassword` says so.', clearable(anyText(200)))
  currentPassword?: string | null;
}
