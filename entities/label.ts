import { Entity } from '@mikro-orm/core';
import { Text } from './columns';
import { GuildRecord } from './guild-record';
import { LongText } from './marks';
import type { Visibility } from './visibility';

@Entity({ tableName: 'labels' })
export class Label extends GuildRecord {
  static readonly visibility: Visibility = { to: 'members' };

  @Text() name!: string;
  /** `#rrggbb`. */
  @Text({ nullable: true }) color: string | null = null;
  @LongText() @Text({ nullable: true }) description: string | null = null;
}
