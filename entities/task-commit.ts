import { Entity } from '@mikro-orm/core';
import { Flag, Text, Uuid } from './columns';
import { GuildOwned } from './guild-record';
import { References } from './references';
import { Task } from './task';

/** A commit that a task's history already tells of. Code hosts send one again for each branch that it reaches. */
@Entity({ tableName: 'task_commits' })
export class TaskCommit extends GuildOwned {
  @Uuid({ primary: true }) @References(() => Task) taskId!: string;
  @Text({ primary: true }) commitId!: string;
  /** It has finished the task once, and does not again after somebody has reopened that. */
  @Flag({ default: false }) hasFinished = false;
}
