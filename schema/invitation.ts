import { z } from 'zod';
import { MAIL_STATES, type MailState } from '../entities/invitation';
import { connectionOf } from './common';
import { enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { accountEmail, clearable, name } from './rules';
import { DateTime } from './scalars';
import { password } from './user';

const MailStateEnum = enumOf(
  'MailState',
  'What became of a mail. One that is sent was taken by the mail server; one that is delayed is tried again for about a day.',
  MAIL_STATES,
);

@ObjectType('A link that lets people join a guild. The link itself is shown only when it is made.')
export class InvitationType {
  @Field(() => ID, 'Its id.') id!: string;
  @Optional(() => String, 'Where it was mailed.') email?: string;
  @Optional(
    () => MailStateEnum,
    'What became of that mail. The change stream does not tell when this moves on.',
  )
  mailState?: MailState;
  @Field(() => Int, 'How many people it admits in all.') maxUses!: number;
  @Field(() => Int, 'How many more it admits.') usesLeft!: number;
  @Field(() => ID, 'The member who made it.') creatorId!: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
  @Field(() => DateTime, 'When it stops working.') expiresAt!: string;
}

export const InvitationConnection = connectionOf('Invitation', () => InvitationType);

@ObjectType('A new invitation with its link.')
export class NewInvitationType {
  @Field(() => InvitationType, "The invitation's record.") invitation!: InvitationType;
  @Field(() => String, 'The link, which cannot be read again.') url!: string;
}

@ObjectType("What an invitation's holder is told before joining.")
export class InvitationPreviewType {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Field(() => String, "The guild's name.") guildName!: string;
  @Field(() => String, 'Who invites.') inviterName!: string;
  @Optional(() => String, 'Where it was mailed.') email?: string;
  @Field(() => DateTime, 'When it stops working.') expiresAt!: string;
}

@ObjectType('Who has joined which guild.')
export class MembershipType {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Field(() => ID, 'The user.') userId!: string;
}

@InputType('A new invitation, good for 7 days.')
export class InvitationCreateInput {
  @Optional(() => String, 'An address to mail it to.', clearable(accountEmail)) email?: string | null;
  @Optional(() => Int, 'How many people it admits; 1 if left out.', z.int().min(1).max(10_000).nullable())
  maxUses?: number | null;
}

@InputType('A new account for someone who is invited.')
export class SignUpInput {
  @Field(() => String, "The person's name.", name) name!: string;
  @Field(
    () => String,
    'Their address. Unless the invitation was mailed there, a link is sent to verify it.',
    accountEmail,
  )
  email!: string;
  @Field(() => String, 'Their password.', password) password!: string;
}
