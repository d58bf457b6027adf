import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, Text, TextList, Timestamp, Uuid } from './columns';
import { GuildOwned } from './guild-record';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

/** The Discord server that a guild is connected to. */
@Entity({ tableName: 'discord_servers' })
export class DiscordServer extends GuildOwned {
  @Text({ unique: true }) serverId!: string;
  @Text() name!: string;
  /** At Discord. They hold every permission there without any role. */
  @Text() serverOwnerId!: string;
  /** The guild's roles that are copies of the server's, under the same ids, highest first. */
  @TextList() roleIds: string[] = [];
  /** Whose holders may become members. The server's own id stands for everyone. */
  @TextList() joinRoleIds: string[] = [];
  /** When Discord was asked for the roles that are copied here. */
  @Timestamp() rolesReadAt!: Instant;

  @Timestamp({ index: true }) pollDueAt!: Instant;
  /** When a poll last ran to its end. */
  @Timestamp({ nullable: true }) polledAt: Instant | null = null;
  /** Why the latest poll did not. */
  @Text({ nullable: true }) pollFailure: string | null = null;
}

/** A member who has been seen on the guild's server, and follows it from then on, even if they unlink their identity. */
@Entity({ tableName: 'discord_links' })
export class DiscordLink extends GuildOwned {
  static readonly visibility: Visibility = { to: 'users', in: ['id'] };

  /** The member's id. */
  @Text({ primary: true }) @References(() => Member) id!: string;
  @Text() discordUserId!: string;
  /** What they hold at Discord, as of `seenAt`. */
  @TextList() roleIds: string[] = [];
  @Timestamp() seenAt!: Instant;
  /** A join role let them in, rather than an invitation or an operator. */
  @Flag() joinedByRole = false;
  /** The credential that their commands run under. It is no foreign key, since revoking it must not end the link. */
  @Uuid({ nullable: true }) grantId: string | null = null;
}
