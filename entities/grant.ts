import { Entity, Index } from '@mikro-orm/core';
import { Text, TextList, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import type { Permission } from './permission';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

export type SubjectKind = 'USER' | 'ROLE' | 'TEAM';

/** What one user, role or team is given, guild-wide or in one project. */
@Entity({ tableName: 'grants' })
@Index({ properties: ['guildId', 'subjectKind', 'subjectId'] })
export class Grant extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'MANAGE_PERMISSIONS', in: 'projectId' };

  @Text() subjectKind!: SubjectKind;
  @Text() subjectId!: string;
  @Uuid({ nullable: true }) @References(() => Project) projectId: string | null = null;
  @TextList() permissions: Permission[] = [];
}
