import { Entity } from '@mikro-orm/core';
import { BigInteger, Json } from './columns';
import { GuildOwned } from './guild-record';

/** How far the consumers have read a guild's log. A row of its own, so that it never holds up writers. */
@Entity({ tableName: 'dispatch_marks' })
export class DispatchMark extends GuildOwned {
  /** The mark of the consumer that is furthest behind. A new consumer starts here. */
  @BigInteger() dispatchedThrough = 0;
  /** The marks of those that are further on, by name. */
  @Json({ default: '{}' }) ahead: Record<string, number> = {};
}
