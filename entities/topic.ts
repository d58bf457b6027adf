import { Entity, Index } from '@mikro-orm/core';
import { Flag, type Instant, SqlIndex, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { Placement, Time } from './marks';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

@Entity({ tableName: 'topics' })
@Index({ properties: ['guildId', 'projectId', 'id'] })
@SqlIndex('topics_purge_index', 'topics (delete_at) where delete_at is not null')
export class Topic extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'VIEW_DOCUMENTS', in: 'projectId' };

  @Placement() @Uuid() @References(() => Project) projectId!: string;
  @Text() name!: string;
  @Placement() @Flag() inBin = false;
  @Placement() @Time() @Timestamp({ nullable: true }) deleteAt: Instant | null = null;
}
