import { Entity, Index } from '@mikro-orm/core';
import { Text, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { Time } from './marks';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

@Entity({ tableName: 'milestones' })
@Index({ properties: ['guildId', 'projectId', 'id'] })
export class Milestone extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'VIEW_TASKS', in: 'projectId' };

  @Uuid() @References(() => Project) projectId!: string;
  @Text() name!: string;
  /** A plain date or an instant, as it was given. */
  @Time() @Text() dueDate!: string;
}
