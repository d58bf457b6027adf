import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, Integer, SqlIndex, Text, Timestamp } from './columns';
import { Choice, GivesRights, Secret } from './marks';
import { References } from './references';
import { User } from './user';

export const DATE_FORMATS = ['yyyy-MM-dd', 'dd.MM.yyyy', 'dd/MM/yyyy', 'MM/dd/yyyy', 'yyyy/MM/dd'] as const;
export const WEEKDAYS = [
  'MONDAY',
  'TUESDAY',
  'WEDNESDAY',
  'THURSDAY',
  'FRIDAY',
  'SATURDAY',
  'SUNDAY',
] as const;
export const DEFAULT_ASSIGNEES = ['NOBODY', 'CREATOR', 'PROJECT_MANAGER'] as const;
export const LOG_LEVELS = ['EVERY_CHANGE', 'CREATIONS_AND_DELETIONS', 'PERMISSIONS_ONLY'] as const;

export type Weekday = (typeof WEEKDAYS)[number];

@Entity({ tableName: 'guilds' })
@SqlIndex('guilds_purge_index', 'guilds (deleted_at) where deleted_at is not null')
export class Guild {
  @Text({ primary: true }) id!: string;
  @Text() name!: string;
  @GivesRights() @Text() @References(() => User, 'no action') ownerId!: string;
  @Timestamp() createdAt!: Instant;
  /** Set while a deleted guild's rows are removed in batches. It has no counter by then, so nothing can enter it. */
  @Timestamp({ nullable: true }) deletedAt: Instant | null = null;

  @Text() language = 'en';
  @Text() timezone = 'UTC';
  @Text() dateFormat: (typeof DATE_FORMATS)[number] = 'yyyy-MM-dd';
  @Choice() @Text() weekStartDay: Weekday = 'MONDAY';
  @Flag() userLanguages = false;
  @Flag() userTimezones = false;

  @Choice() @Text() defaultAssignee: (typeof DEFAULT_ASSIGNEES)[number] = 'NOBODY';
  @Flag() autoLabelingEnabled = false;
  @Flag() autoPriority = false;
  /** Days after which a done task is deleted. */
  @Integer({ nullable: true }) taskCleanupPolicy: number | null = null;

  @Flag() privateResponses = false;
  @Flag() privateMessagesEnabled = true;
  @Flag() errorReporting = false;
  @Choice() @Text() logLevel: (typeof LOG_LEVELS)[number] = 'EVERY_CHANGE';
  @Secret() @Text({ nullable: true }) loggingWebhookUrl: string | null = null;
  @Secret() @Text({ nullable: true, unique: true }) codeHostKey: string | null = null;
  @Flag({ default: false }) finishTasksOnPush = false;
}
