import { Entity, Index } from '@mikro-orm/core';
import { BigInteger, type Instant, Integer, Text, Timestamp } from './columns';
import { GuildOwned, GuildRecord } from './guild-record';
import { References } from './references';
import { User } from './user';

/** The tokens charged to one user in one month. It outlives membership, so that rejoining resets nothing. */
@Entity({ tableName: 'ai_accounts' })
export class AiAccount extends GuildOwned {
  @Text({ primary: true }) @References(() => User) userId!: string;
  /** `2027-03`, in UTC. */
  @Text({ primary: true }) month!: string;
  @BigInteger() usedTokens!: number;
}

/** Tokens set aside for a model call under way. That of a call which crashed stops counting when it expires. */
@Entity({ tableName: 'ai_reservations' })
@Index({ properties: ['guildId', 'userId'] })
export class AiReservation extends GuildRecord {
  @Text() userId!: string;
  @Text() month!: string;
  @Integer() tokens!: number;
  @Timestamp() expiresAt!: Instant;
}
