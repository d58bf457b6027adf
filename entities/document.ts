import { Entity, Index } from '@mikro-orm/core';
import { Flag, type Instant, Integer, SqlIndex, Text, Timestamp, Uuid, UuidList } from './columns';
import { GuildRecord } from './guild-record';
import { LongText, Placement, Time } from './marks';
import { Project } from './project';
import { References } from './references';
import { Topic } from './topic';
import type { Visibility } from './visibility';

@Entity({ tableName: 'documents' })
@Index({ properties: ['guildId', 'projectId', 'id'] })
@Index({ properties: ['guildId', 'topicId', 'id'] })
@SqlIndex('documents_public_index', 'documents (id) where is_public')
@SqlIndex('documents_purge_index', 'documents (delete_at) where delete_at is not null')
export class Document extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'VIEW_DOCUMENTS', in: 'projectId' };

  @Placement() @Uuid() @References(() => Project) projectId!: string;
  /** A topic of the same project. */
  @Placement() @Uuid({ nullable: true }) @References(() => Topic) topicId: string | null = null;
  @Integer() version = 1;
  @Text() title!: string;
  /** Markdown. */
  @LongText() @Text() content!: string;
  @UuidList() labelIds: string[] = [];
  @Flag() isPublic = false;
  @Placement() @Flag() inBin = false;
  @Placement() @Time() @Timestamp({ nullable: true }) deleteAt: Instant | null = null;
  @Text() creatorId!: string;
  @Timestamp() createdAt!: Instant;
  @Timestamp() updatedAt!: Instant;
}
