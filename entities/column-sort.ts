import { Entity } from '@mikro-orm/core';
import { Integer, Text, Uuid, UuidList } from './columns';
import { GuildOwned } from './guild-record';
import { Project } from './project';
import { References } from './references';

/** The order that a long column is being given, a step at a time. */
@Entity({ tableName: 'column_sorts' })
export class ColumnSort extends GuildOwned {
  @Uuid({ primary: true }) @References(() => Project) projectId!: string;
  @Uuid({ primary: true }) columnId!: string;
  @UuidList() taskIds!: string[];
  /** How many of them, from the first, have yet to move. */
  @Integer() remaining!: number;
  @Text({ nullable: true }) actorId!: string | null;
}
