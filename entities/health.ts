import { Entity, Unique } from '@mikro-orm/core';
import { type Instant, Integer, Text, Timestamp, Uuid } from './columns';
import { GuildOwned, GuildRecord } from './guild-record';
import { References } from './references';
import type { Visibility } from './visibility';

export const HEALTH_CATEGORIES = ['SECURITY', 'STORAGE', 'QUOTAS', 'INTEGRATIONS', 'PAGES'] as const;
export const HEALTH_SEVERITIES = ['CRITICAL', 'WARNING'] as const;
export const HEALTH_STATES = ['ACTIVE', 'IGNORED', 'SNOOZED', 'RESOLVED'] as const;
export const HEALTH_EVENT_TYPES = ['OPENED', 'ACKNOWLEDGED', 'SNOOZED', 'REACTIVATED', 'RESOLVED'] as const;

export type HealthCategory = (typeof HEALTH_CATEGORIES)[number];
export type HealthSeverity = (typeof HEALTH_SEVERITIES)[number];
export type HealthState = (typeof HEALTH_STATES)[number];
export type HealthEventType = (typeof HEALTH_EVENT_TYPES)[number];

const FOR_HEALTH_VIEWERS: Visibility = { to: 'holders', of: 'VIEW_WORKSPACE_HEALTH' };

/** One kind of trouble in one guild. The row stays when it is resolved, so the item returns under the same id. */
@Entity({ tableName: 'health_items' })
@Unique({ properties: ['guildId', 'code'] })
export class HealthItem extends GuildRecord {
  static readonly visibility = FOR_HEALTH_VIEWERS;

  @Text() code!: string;
  @Text() state!: HealthState;
  @Integer() affectedCount!: number;
  /** When it last opened. */
  @Timestamp() firstSeenAt!: Instant;
  @Timestamp({ nullable: true }) snoozedUntil: Instant | null = null;
}

/** One step in an item's life. */
@Entity({ tableName: 'health_events' })
export class HealthEvent extends GuildRecord {
  static readonly visibility = FOR_HEALTH_VIEWERS;

  @Uuid() @References(() => HealthItem) itemId!: string;
  @Text() code!: string;
  @Text() type!: HealthEventType;
  @Text({ nullable: true }) actorId!: string | null;
  @Timestamp({ index: true }) at!: Instant;
}

/** Someone has looked at this guild's health, so it is kept up to date between reads. Other guilds cost nothing. */
@Entity({ tableName: 'health_watches' })
export class HealthWatch extends GuildOwned {}
