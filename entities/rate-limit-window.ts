import { Entity } from '@mikro-orm/core';
import { type Instant, Integer, Text, Timestamp } from './columns';

/** Attempts counted in the current window, shared by all nodes. */
@Entity({ tableName: 'throttles' })
export class RateLimitWindow {
  @Text({ primary: true }) key!: string;
  @Integer() attempts!: number;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
