import { z } from 'zod';
import { type Scope as ScopeName, SCOPES } from '../entities/credential';
import { connectionOf } from './common';
import { enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { accountEmail, anyText, clearable, id, name, platformId } from './rules';
import { DateTime, Long } from './scalars';

export const Scope = enumOf('Scope', 'What a credential may do: query, change, or destroy records.', SCOPES);

export const password = anyText(200).min(8);

@ObjectType('An account, which can be a member of any number of guilds.')
export class UserType {
  @Field(() => ID, 'Its id, which may come from a chat platform.') id!: string;
  @Field(() => String, "The person's name.") name!: string;
  @Optional(() => String, 'The verified mail address.') email?: string;
  @Field(() => Boolean, 'Whether they provision users, guilds, members and keys.') isOperator!: boolean;
  @Field(() => Boolean, "Whether all of the account's credentials are refused.") disabled!: boolean;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

export const UserConnection = connectionOf('User', () => UserType);

@InputType('Changes to an account. What is left out is kept.')
export class UserUpdateInput {
  @Optional(() => String, "The person's name.", name) name?: string;
  @Optional(() => String, 'A mail address, which the operator vouches for.', clearable(accountEmail)) email?:
    string | null;
  @Optional(() => String, 'A password.', password) password?: string;
  @Optional(() => Boolean, 'Whether they are an operator.') isOperator?: boolean;
  @Optional(() => Boolean, 'Whether their credentials are refused.') disabled?: boolean;
}

@InputType('A new account.')
export class UserCreateInput extends UserUpdateInput {
  @Optional(() => ID, "A chat platform's id for the person; made up if left out.", clearable(platformId))
  id?: string | null;
  @Field(() => String, "The person's name.", name) override name!: string;
}

@InputType("Changes to the caller's own account. What is left out is kept.")
export class ViewerUpdateInput {
  @Optional(() => String, "The person's name.", name) name?: string;
  @Optional(
    () => String,
    'A new address, which counts once the link mailed to it is used. Giving the present one cancels that.',
    clearable(accountEmail),
  )
  email?: string | null;
  @Optional(() => String, 'A new password. It signs other browsers out.', password)
  password?: string;
  @Optional(
    () => String,
    'Needed for a new address or password, except within an hour of signing in by link.',
    clearable(anyText(200)),
  )
  currentPassword?: string | null;
}

@ObjectType('An API key. Its secret is shown only when it is made.')
export class ApiKeyType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'What it is for.') name!: string;
  @Field(() => [Scope], 'What it may do.') scopes!: string[];
  @Optional(() => ID, 'The only guild that it reaches.') guildId?: string;
  @Optional(() => DateTime, 'When it stops working.') expiresAt?: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

export const ApiKeyConnection = connectionOf('ApiKey', () => ApiKeyType);

@ObjectType('A new API key with its secret.')
export class NewApiKeyType {
  @Field(() => ApiKeyType, "The key's record.") apiKey!: ApiKeyType;
  @Field(() => String, 'The secret, which cannot be read again.') key!: string;
}

@InputType(
  "A new API key. What is left out is inherited from the maker's credential, which it can never exceed.",
)
export class ApiKeyCreateInput {
  @Field(() => String, 'What it is for.', name) name!: string;
  @Optional(() => [Scope], 'What it may do.', z.array(z.enum(SCOPES)).min(1).nullable()) scopes?:
    ScopeName[] | null;
  @Optional(() => ID, 'The only guild that it reaches.', clearable(id)) guildId?: string | null;
  @Optional(() => DateTime, 'When it stops working; UTC unless it has an offset.', clearable(z.string()))
  expiresAt?: string | null;
  @Optional(() => ID, 'Whose key it is. Only an operator names someone else.', clearable(id)) userId?:
    string | null;
}

@ObjectType("A credential's requests, this one included, and its limits.")
export class UsageType {
  @Field(() => Long, 'Requests in this hour of the clock.') hourly!: number;
  @Field(() => Long, 'Requests in this calendar month, in UTC.') monthly!: number;
  @Field(() => Long, 'The most that an hour allows.') maxHourly!: number;
  @Field(() => Long, 'The most that a month allows.') maxMonthly!: number;
}
