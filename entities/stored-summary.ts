import { Entity } from '@mikro-orm/core';
import { type Instant, Json, Text, Timestamp, Uuid } from './columns';
import { GuildOwned } from './guild-record';
import { References } from './references';
import { Task } from './task';

export const SUMMARY_SOURCES = ['MODEL', 'EXTRACT'] as const;

export interface Summary {
  summary: string;
  source: (typeof SUMMARY_SOURCES)[number];
  commentCount: number;
  /** How many of the oldest comments were left unread, in a thread too long for the model. */
  omittedCount: number;
}

/** A summary of a task's comments or, while `answer` is empty, one request's claim to be writing it. */
@Entity({ tableName: 'stored_summaries' })
export class StoredSummary extends GuildOwned {
  @Uuid({ primary: true }) @References(() => Task) taskId!: string;
  /** A hash of the comments that were summarised, or of a caller and their operation id. */
  @Text({ primary: true }) key!: string;
  @Uuid() claimId!: string;
  @Json({ nullable: true }) answer!: Summary | null;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
