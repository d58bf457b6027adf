import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, Json, SqlIndex, Text, Timestamp } from './columns';
import { GuildRecord } from './guild-record';
import { GivesRights, Secret, Time } from './marks';
import type { Visibility } from './visibility';

export const TASK_STATUSES = ['TODO', 'IN_PROGRESS', 'DONE'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const DEFAULT_COLUMN_NAMES: Record<TaskStatus, string> = {
  TODO: 'To do',
  IN_PROGRESS: 'In progress',
  DONE: 'Done',
};

export interface Column {
  id: string;
  name: string;
  status: TaskStatus;
}

@Entity({ tableName: 'projects' })
@SqlIndex('projects_purge_index', 'projects (delete_at) where delete_at is not null')
export class Project extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'VIEW_TASKS', in: 'id' };

  @Text() name!: string;
  @Flag() isDefault = false;
  @GivesRights() @Flag() isPersonal = false;
  @Text() creatorId!: string;
  @Text({ nullable: true }) managerId: string | null = null;
  @Secret() @Text({ nullable: true }) loggingWebhookUrl: string | null = null;
  /** In board order, with at least one for each status. */
  @Json() columns!: Column[];
  @Flag() inBin = false;
  @Time() @Timestamp({ nullable: true }) deleteAt: Instant | null = null;
  /** Deleted, and so hidden from everyone, while its rows are removed in batches. */
  @Flag() purging = false;
  @Timestamp() createdAt!: Instant;
}
