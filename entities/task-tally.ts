import { Entity } from '@mikro-orm/core';
import { Exact, Flag, Integer, Text, Uuid } from './columns';
import { GuildOwned } from './guild-record';

/** What a list's tasks are counted by. */
export type TaskGroup = 'all' | 'column' | 'assignee' | 'role' | 'label';

/** How many of a column's tasks are in one group. A trigger keeps these, and deletes those that come to nothing. */
@Entity({ tableName: 'task_tallies' })
export class TaskTally extends GuildOwned {
  @Uuid({ primary: true }) projectId!: string;
  @Text({ primary: true }) kind!: Exclude<TaskGroup, 'column'>;
  @Uuid({ primary: true }) columnId!: string;
  @Text({ primary: true }) status!: string;
  @Flag({ primary: true }) inBin!: boolean;
  /** The assignee, role or label; empty for all. */
  @Text({ primary: true }) groupId!: string;
  @Integer() count!: number;
  @Integer() unassigned!: number;
  @Exact() effort!: string;
}
