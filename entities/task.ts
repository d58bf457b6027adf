import { Entity, Index, Unique } from '@mikro-orm/core';
import {
  Decimal,
  Flag,
  type Instant,
  Integer,
  Json,
  OrderedEnum,
  RankKey,
  SqlIndex,
  SqlUnique,
  Text,
  TextList,
  Timestamp,
  Uuid,
  UuidList,
} from './columns';
import { GuildRecord } from './guild-record';
import { Choice, LongText, Placement, Secret, Time } from './marks';
import { Project, TASK_STATUSES, type TaskStatus } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

export const TASK_PRIORITIES = ['LOW', 'NORMAL', 'HIGH', 'URGENT'] as const;
export type TaskPriority = (typeof TASK_PRIORITIES)[number];

export const TASK_ORDERS = ['BOARD', 'CREATED', 'UPDATED', 'DEADLINE', 'PRIORITY', 'COMPLETED'] as const;
export type TaskOrderField = (typeof TASK_ORDERS)[number];

export interface Subtask {
  id: string;
  text: string;
  done: boolean;
}

// Without `fastupdate` a search never has a backlog of recent writes to scan.
const listIndex = (column: string) =>
  SqlIndex(
    `tasks_${column}_index`,
    `tasks using gin (${column}) with (fastupdate = off) where ${column} <> '{}'`,
  );

@Entity({ tableName: 'tasks' })
@Unique({ properties: ['guildId', 'number'] })
@Index({ properties: ['guildId', 'projectId', 'columnRank', 'position'] })
@Index({ properties: ['guildId', 'projectId', 'number'] })
@Index({ properties: ['guildId', 'priority', 'number'] })
@Index({ properties: ['guildId', 'updatedAt', 'number'] })
@SqlIndex('tasks_soonest_index', `tasks (guild_id, coalesce(due_at, 'infinity'), number)`)
@SqlIndex('tasks_latest_index', `tasks (guild_id, coalesce(due_at, '-infinity'), number)`)
@SqlIndex('tasks_completed_index', `tasks (guild_id, coalesce(completed_at, '-infinity'), number)`)
@SqlUnique('tasks_external_id_unique', 'tasks (guild_id, external_id) where external_id is not null')
@SqlIndex('tasks_parent_index', 'tasks (guild_id, parent_id) where parent_id is not null')
@SqlIndex('tasks_milestone_index', 'tasks (guild_id, milestone_id) where milestone_id is not null')
@SqlIndex('tasks_bin_index', 'tasks (guild_id, project_id) where in_bin')
@SqlIndex('tasks_purge_index', 'tasks (delete_at) where delete_at is not null')
@SqlIndex(
  'tasks_repeat_index',
  `tasks (repeats_at) where repeats_at is not null and status = 'DONE' and not in_bin`,
)
@SqlIndex(
  'tasks_to_clean_up_index',
  'tasks (guild_id, completed_at) where completed_at is not null and repeats_at is null and not as_imported',
)
@listIndex('label_ids')
@listIndex('assigned_user_ids')
@listIndex('assigned_role_ids')
@listIndex('watcher_ids')
@listIndex('dependency_ids')
export class Task extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'VIEW_TASKS', in: 'projectId' };

  @Placement() @Uuid() @References(() => Project) projectId!: string;
  @Integer() number!: number;
  @Integer() version = 1;
  /** What another system calls it. */
  @Text({ nullable: true }) externalId: string | null = null;
  @Text() text!: string;
  @LongText() @Text({ nullable: true }) description: string | null = null;
  @Choice() @OrderedEnum('task_priority', TASK_PRIORITIES) priority: TaskPriority = 'NORMAL';
  @Decimal({ nullable: true }) effort: number | null = null;
  @LongText() @Json() subtasks: Subtask[] = [];

  @Placement() @Choice() @OrderedEnum('task_status', TASK_STATUSES) status!: TaskStatus;
  @Placement() @Uuid() columnId!: string;
  /** The column's place in its project, copied here so that one index gives board order. */
  @Integer() columnRank!: number;
  @RankKey() position!: string;
  /** When it was first in progress, since it was made or last repeated. */
  @Timestamp({ nullable: true }) startedAt: Instant | null = null;
  @Time() @Timestamp({ nullable: true }) completedAt: Instant | null = null;

  /** Each a plain date or an instant, as it was given. */
  @Time() @Text({ nullable: true }) startDate: string | null = null;
  @Time() @Text({ nullable: true }) deadline: string | null = null;
  /** When the deadline falls due. For a plain date that is the day's end in the guild's zone. */
  @Timestamp({ nullable: true }) dueAt: Instant | null = null;
  @Integer({ nullable: true }) repeatDaysInterval: number | null = null;
  @Integer({ nullable: true }) repeatAtDayOfMonth: number | null = null;
  @Time() @Text({ nullable: true }) repeatEndDate: string | null = null;
  /** When the current occurrence passes. Null unless another one follows it. */
  @Timestamp({ nullable: true }) repeatsAt: Instant | null = null;
  /** The deadline as a person last set it, once repeating has moved it on. Occurrences count from there. */
  @Text({ nullable: true }) repeatsFrom: string | null = null;
  /** When it last came back to be done again. Its lead time counts from there. */
  @Timestamp({ nullable: true }) repeatedAt: Instant | null = null;

  /** Members and coworkers. */
  @TextList() assignedUserIds: string[] = [];
  @TextList() assignedRoleIds: string[] = [];
  @TextList() watcherIds: string[] = [];
  @UuidList() labelIds: string[] = [];
  /** Whoever reads its history may not be allowed to see these tasks. */
  @Secret() @UuidList() dependencyIds: string[] = [];
  /** Likewise. */
  @Secret() @Uuid({ nullable: true }) parentId: string | null = null;
  @Placement() @Uuid({ nullable: true }) milestoneId: string | null = null;
  @Integer() commentCount = 0;
  @Integer({ default: 0 }) attachmentCount = 0;

  @Placement() @Flag() inBin = false;
  @Placement() @Time() @Timestamp({ nullable: true }) deleteAt: Instant | null = null;
  /** An import made it, and nobody has edited it since. The cleanup policy spares it. */
  @Flag({ default: false }) asImported = false;
  /** When an edit ended that. The policy's days run from then, if it was done earlier. */
  @Timestamp({ nullable: true }) sparedUntil: Instant | null = null;
  @Text() creatorId!: string;
  @Timestamp() createdAt!: Instant;
  @Timestamp() updatedAt!: Instant;
}
