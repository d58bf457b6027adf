import { Entity } from '@mikro-orm/core';
import { BigInteger, Integer, Text } from './columns';
import { GuildOwned } from './guild-record';

/** The row that a guild's writers lock in turn, and whose numbers key every cache. */
@Entity({ tableName: 'guild_counters' })
export class GuildCounter extends GuildOwned {
  /** Random, so that a guild made again or restored under the same id shares no cache entry or cursor. */
  @Text() epoch!: string;
  /** The number of the latest change. */
  @BigInteger() counter = 0;
  /** Rises with every change to settings, projects, members, roles, teams or grants. */
  @BigInteger() accessVersion = 0;
  /** Changes up to this number may be missing from the log. */
  @BigInteger() prunedThrough = 0;
  @Integer() lastTaskNumber = 0;
}
