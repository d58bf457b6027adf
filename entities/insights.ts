import { Entity } from '@mikro-orm/core';
import { Bytes, Exact, Flag, type Instant, Integer, SqlIndex, Timestamp, Uuid } from './columns';
import { GuildOwned } from './guild-record';

/** By how much a project's figures moved. It names no task, and so outlives them. */
@Entity({ abstract: true })
abstract class Movement extends GuildOwned {
  /** No foreign key: a project's rows are deleted in batches. */
  @Uuid({ primary: true }) projectId!: string;
  @Integer() todo!: number;
  @Integer() inProgress!: number;
  @Integer() done!: number;
  @Integer() created!: number;
  @Integer() completed!: number;
  @Exact() openEffort!: string;
  /** The completions' durations in seconds, as 32-bit big-endian numbers, so that adding them up is joining them. */
  @Bytes() cycleTimes!: Buffer;
  @Bytes() leadTimes!: Buffer;
}

/** One step of one task. A trigger writes these, so they are right however the task was written. */
@Entity({ tableName: 'task_facts' })
@SqlIndex('task_facts_unsummed_index', 'task_facts (guild_id, project_id) where not summed')
export class TaskFact extends Movement {
  @Uuid({ primary: true }) id!: string;
  @Timestamp() at!: Instant;
  @Uuid({ nullable: true }) milestoneId!: string | null;
  /** Whether its day's row holds it yet. */
  @Flag() summed!: boolean;
}

/** The facts of one day in the guild's zone, added up. */
@Entity({ tableName: 'insight_days' })
export class InsightDay extends Movement {
  /** Days since 1970. */
  @Integer({ primary: true }) day!: number;
  /** The nil UUID for tasks without one. */
  @Uuid({ primary: true }) milestoneId!: string;
}
