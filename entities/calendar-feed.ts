import { Entity, Unique } from '@mikro-orm/core';
import { Text } from './columns';
import { GuildRecord } from './guild-record';
import { Secret } from './marks';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

/** The key to a member's private feed. It is kept as it is, since its owner can ask for the address again. */
@Entity({ tableName: 'calendar_feeds' })
@Unique({ properties: ['guildId', 'userId'] })
export class CalendarFeed extends GuildRecord {
  static readonly visibility: Visibility = { to: 'users', in: ['userId'] };

  @Text() @References(() => Member) userId!: string;
  @Secret() @Text({ unique: true }) calendarKey!: string;
}
