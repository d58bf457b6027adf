import { Entity, Index } from '@mikro-orm/core';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { References } from './references';
import type { Visibility } from './visibility';

@Entity({ tableName: 'folders' })
@Index({ properties: ['guildId', 'parentId', 'id'] })
export class Folder extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'VIEW_FILES' };

  @Text() name!: string;
  /** Null at the root. */
  @Uuid({ nullable: true }) @References(() => Folder) parentId: string | null = null;
  @Timestamp() createdAt!: Instant;
}
