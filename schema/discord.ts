import { z } from 'zod';
import { GuildArgs } from './common';
import { ArgsType, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, clearable, idList, ignoreNull } from './rules';
import { DateTime } from './scalars';

/** Discord's ids. */
export const snowflake = z.string().regex(/^\d{1,20}$/, "must be one of Discord's ids, which are digits");

const JOIN_ROLES = "The roles whose holders may become members. The server's own id means everyone.";

@ObjectType("One of a Discord server's roles.")
class DiscordRoleType {
  @Field(() => ID, "Its id, which is also that of the guild's copy.") id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => Boolean, 'Whether it gives every permission, there and here.') isAdministrator!: boolean;
}

@ObjectType('How a guild is connected to Discord.')
export class DiscordType {
  @Field(() => Boolean, 'Whether the service has a Discord app.') configured!: boolean;
  @Field(() => Boolean, "Whether an owner can connect a server by Discord's install flow.")
  installable!: boolean;
  @Optional(() => ID, 'The connected server.') serverId?: string;
  @Optional(() => String, 'Its name.') serverName?: string;
  @Field(() => [ID], JOIN_ROLES) joinRoleIds!: string[];
  @Field(() => [DiscordRoleType], "The server's roles, highest first, without `@everyone` and those of bots.")
  roles!: DiscordRoleType[];
  @Optional(() => DateTime, 'When its members were last read in full.') polledAt?: string | null;
  @Optional(() => String, 'Why the latest poll failed, if it did.') pollFailure?: string | null;
}

@InputType("A guild's Discord server. What is left out is kept.")
export class DiscordInput {
  @Optional(() => ID, 'A server that the bot is on. Only an operator names a new one.', ignoreNull(snowflake))
  serverId?: string;
  @Optional(() => [ID], `${JOIN_ROLES} A new server has none.`, idList(snowflake)) joinRoleIds?: string[];
}

@ArgsType()
export class DiscordInstallArgs extends GuildArgs {
  @Optional(
    () => String,
    'Needed where `needsCurrentPassword` says so, unless the caller has a Discord identity: installing links one.',
    clearable(anyText(200)),
  )
  currentPassword?: string | null;
}

@InputType('An interaction as Discord sent it.')
export class DiscordRequestInput {
  @Field(() => String, 'The body, unchanged.', z.string()) body!: string;
  @Optional(() => String, 'The header `X-Signature-Timestamp`.', z.string().nullable()) timestamp?:
    string | null;
  @Optional(() => String, 'The header `X-Signature-Ed25519`.', z.string().nullable()) signature?:
    string | null;
}
