import { Entity } from '@mikro-orm/core';
import { Text, Uuid } from './columns';
import { GuildOwned } from './guild-record';
import { References } from './references';
import { Task } from './task';

/** The deadline that a task's people were last reminded of. */
@Entity({ tableName: 'deadline_reminders' })
export class DeadlineReminder extends GuildOwned {
  @Uuid({ primary: true }) @References(() => Task) taskId!: string;
  @Text() deadline!: string;
}
