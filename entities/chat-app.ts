import { Entity, Unique } from '@mikro-orm/core';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { Credential } from './credential';
import { GuildOwned } from './guild-record';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

/** The chat team that an operator has named for a guild. Without one, the guild's own id is its team's. */
@Entity({ tableName: 'chat_teams' })
export class ChatTeam extends GuildOwned {
  @Text({ unique: true }) teamId!: string;
}

/** Ties a chat user to a member, whose commands then run under the link's grant. */
@Entity({ tableName: 'chat_links' })
@Unique({ properties: ['guildId', 'chatUserId'] })
export class ChatLink extends GuildOwned {
  static readonly visibility: Visibility = { to: 'users', in: ['id'] };

  /** The member's id. */
  @Text({ primary: true }) @References(() => Member) id!: string;
  @Text() teamId!: string;
  @Text() chatUserId!: string;
  @Uuid({ index: true }) @References(() => Credential) grantId!: string;
  @Timestamp() createdAt!: Instant;
}

/** A chat event that has been accepted, so that the platform's retries of it are not. */
@Entity({ tableName: 'chat_events' })
export class ChatEvent {
  @Text({ primary: true }) id!: string;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
