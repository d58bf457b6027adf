import { z } from 'zod';
import { type Member, SEATS } from '../entities/member';
import { ActorType, connectionOf } from './common';
import { enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { clearable, idList, language, name, platformId, timezone } from './rules';
import { DateTime } from './scalars';

export const Seat = enumOf('Seat', "A member's plan. Paid seats raise the guild's quotas.", SEATS);

@ObjectType('A user as one guild knows them.', { implements: ActorType })
export class MemberType {
  @Field(() => ID, "The user's id.") id!: string;
  @Field(() => ID, 'The guild. With `id`, a cache can tell this member from the same user elsewhere.')
  guildId!: string;
  @Optional(() => String, "What stands in for their account's name in this guild.") nickname?: string;
  @Field(() => [ID], 'Their roles, without `@everyone`.') roleIds!: string[];
  @Field(() => [ID], 'Their teams.') teamIds!: string[];
  @Field(() => Seat, 'Their plan.') seat!: string;
  @Field(() => Boolean, "Whether others' booking links may name them as a host.") bookable!: boolean;
  @Optional(() => String, 'Their IANA zone.') timezone?: string;
  @Optional(() => String, 'Their language.') language?: string;
  @Field(() => DateTime, 'When they joined.') createdAt!: string;
}

export const MemberConnection = connectionOf('Member', () => MemberType);

@InputType('Changes to a member. What is left out is kept.')
export class MemberInput {
  @Optional(() => String, "Their name in this guild; null goes back to the account's.", clearable(name))
  name?: string | null;
  @Optional(() => [ID], 'All of their roles.', idList()) roleIds?: string[];
  @Optional(() => [ID], 'All of their teams.', idList()) teamIds?: string[];
  @Optional(() => Seat, 'Their plan.') seat?: Member['seat'];
  @Optional(() => Boolean, 'Whether they can be named as a host. Their own to set.') bookable?: boolean;
  @Optional(() => String, 'An IANA zone. Their own to set.', clearable(timezone)) timezone?: string | null;
  @Optional(() => String, 'A language code. Their own to set.', clearable(language)) language?: string | null;
}

const FOLLOWS_GROUP =
  "Whether each single sign-on gives it to a member of the provider's group of the same name, and takes it from others.";

@ObjectType('A group that can hold permissions and be assigned tasks.', { implements: ActorType })
export class RoleType {
  @Field(() => ID, "Its id. That of `@everyone` is the guild's.") id!: string;
  @Field(() => ID, 'Its guild. With `id`, a cache can tell it from its namesakes in others.')
  guildId!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => String, "The chat platform's bit field in decimal. The value 8 gives every permission.")
  platformPermissions!: string;
  @Field(() => Boolean, FOLLOWS_GROUP) followsGroup!: boolean;
}

const bitField = clearable(
  z.string().max(40).regex(/^\d+$/, 'must be a bit field in decimal digits'),
).transform((bits) => (bits === undefined ? bits : String(BigInt(bits ?? 0))));

@InputType('Changes to a role. What is left out is kept.')
export class RoleUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => String, "The chat platform's bit field in decimal.", bitField) platformPermissions?: string;
  @Optional(() => Boolean, FOLLOWS_GROUP) followsGroup?: boolean;
}

@InputType('A new role.')
export class RoleCreateInput extends RoleUpdateInput {
  @Optional(() => ID, "A chat platform's id for it; made up if left out.", clearable(platformId)) id?:
    string | null;
  @Field(() => String, 'Its name.', name) override name!: string;
}

@ObjectType('A group that can hold permissions.')
export class TeamType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'Its guild. With `id`, a cache can tell it from its namesakes in others.')
  guildId!: string;
  @Field(() => String, 'Its name.') name!: string;
}

@InputType('A new team.')
export class TeamCreateInput {
  @Optional(() => ID, "A chat platform's id for it; made up if left out.", clearable(platformId)) id?:
    string | null;
  @Field(() => String, 'Its name.', name) name!: string;
}

@InputType('Changes to a team.')
export class TeamUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
}
