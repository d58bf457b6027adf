import { Entity, Index } from '@mikro-orm/core';
import { type Instant, Json, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { Choice } from './marks';
import { Member } from './member';
import { Project } from './project';
import { References } from './references';
import type { TaskOrderField } from './task';
import type { Visibility } from './visibility';

export const VIEW_LAYOUTS = ['BOARD', 'LIST'] as const;
export const VIEW_GROUPINGS = [
  'NONE',
  'STATUS',
  'PRIORITY',
  'ASSIGNEE',
  'LABEL',
  'PROJECT',
  'MILESTONE',
  'DEADLINE',
] as const;

/** A way of looking at tasks. It is seen through its owner or, if it has none, through its project. */
@Entity({ tableName: 'saved_views' })
@Index({ properties: ['guildId', 'ownerId'] })
@Index({ properties: ['guildId', 'projectId'] })
export class SavedView extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  @Text() name!: string;
  /** Null for one that is shared. */
  @Text({ nullable: true }) @References(() => Member) ownerId!: string | null;
  /** Null for one across projects. */
  @Uuid({ nullable: true }) @References(() => Project) projectId: string | null = null;
  /** A `TaskFilter` as it was given, since it is read anew for each member who looks. */
  @Json() filter: object = {};
  @Choice() @Text() orderBy: TaskOrderField = 'BOARD';
  @Choice() @Text() direction: 'ASC' | 'DESC' = 'ASC';
  @Choice() @Text() layout: (typeof VIEW_LAYOUTS)[number] = 'BOARD';
  @Choice() @Text({ default: 'STATUS' }) groupBy: (typeof VIEW_GROUPINGS)[number] = 'STATUS';
  @Text() creatorId!: string;
  @Timestamp() createdAt!: Instant;
}
