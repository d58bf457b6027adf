import { Entity, Unique } from '@mikro-orm/core';
import { Flag, type Instant, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { LongText } from './marks';
import { References } from './references';
import { Task } from './task';
import type { Visibility } from './visibility';

@Entity({ tableName: 'comments' })
@Unique({ properties: ['guildId', 'taskId', 'createdAt'] })
export class Comment extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  @Uuid() @References(() => Task) taskId!: string;
  @LongText() @Text() text!: string;
  /** A member, a former member or a coworker. */
  @Text() authorId!: string;
  @Flag() byAi = false;
  /** Unique within the task, so it both orders comments and identifies one. */
  @Timestamp() createdAt!: Instant;
  @Timestamp({ nullable: true }) editedAt: Instant | null = null;
}
