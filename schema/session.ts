import { ArgsType, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, email } from './rules';
import { DateTime } from './scalars';

@ObjectType('A browser that is signed in. Its secret is in the cookie, and counts from the next request on.')
export class SessionType {
  @Field(() => ID, 'Who is signed in.') userId!: string;
  @Field(() => DateTime, 'When they must sign in again.') expiresAt!: string;
}

@ObjectType('What using a sign-in link would do.')
export class SignInLinkType {
  @Field(() => String, 'The name of the account that it signs in to.') name!: string;
  @Optional(() => String, 'The new address that it verifies, if it was mailed for that.') email?: string;
  @Field(
    () => Boolean,
    "Whether it recovers an unconfirmed account, and so ends that account's password and keys.",
  )
  isRecovery!: boolean;
  @Field(() => DateTime, 'When it stops working.') expiresAt!: string;
}

@InputType("An account's address and password.")
export class SignInInput {
  @Field(() => String, 'The address, in any letter case.', email) email!: string;
  @Field(() => String, 'The password.', anyText(200)) password!: string;
}

@ArgsType()
export class SignInLinkRequestArgs {
  @Field(() => String, 'The address.', email) email!: string;
}
