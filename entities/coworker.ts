import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, Text, Timestamp, UuidList } from './columns';
import { GuildRecord } from './guild-record';
import { LongText, Secret } from './marks';
import type { Visibility } from './visibility';

/** A persona under which a language model comments on tasks. */
@Entity({ tableName: 'coworkers' })
export class Coworker extends GuildRecord {
  static readonly visibility: Visibility = { to: 'members' };

  @Text() name!: string;
  @Text({ nullable: true }) department: string | null = null;
  @Text({ nullable: true }) commentStyle: string | null = null;
  @Text({ nullable: true }) expertise: string | null = null;
  @LongText() @Text({ nullable: true }) instructions: string | null = null;
  /** Empty for every project that is not personal. Every member reads the log, so it does not name them. */
  @Secret() @UuidList() projectIds: string[] = [];
  @Flag() reviewNewTasks = false;
  @Flag() enabled = true;
  /** The member whose allowance pays for the comments that nobody asked for. */
  @Text({ nullable: true }) sponsorSeatId: string | null = null;
  @Timestamp() createdAt!: Instant;
}
