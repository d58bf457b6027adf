import { Entity } from '@mikro-orm/core';
import { BigInteger } from './columns';
import { GuildOwned } from './guild-record';

/** How far the dispatcher has read a guild's log. A row of its own, so that it never holds up writers. */
@Entity({ tableName: 'dispatch_marks' })
export class DispatchMark extends GuildOwned {
  @BigInteger() dispatchedThrough = 0;
}
