import { Entity, Index, Unique } from '@mikro-orm/core';
import type { Change, FieldChange } from './change';
import type { ChangeType } from './change-catalogue';
import { BigInteger, Flag, type Instant, Integer, Json, type Row, Text, Timestamp, Uuid } from './columns';
import { GuildOwned, GuildRecord } from './guild-record';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';
import { WebhookSubscription } from './webhook-subscription';

/** How delivery to one webhook stands. A logging one's URL is the guild's or the project's; a new one gets a new row. */
@Entity({ tableName: 'webhooks' })
@Unique({ properties: ['guildId', 'projectId'] })
@Unique({ properties: ['guildId', 'subscriptionId'] })
export class Webhook extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  /** Null for a logging webhook. Otherwise it is also the row's id, and the next three fields are unused. */
  @Uuid({ nullable: true }) @References(() => WebhookSubscription) subscriptionId: string | null = null;
  /** Null for the guild's own. */
  @Uuid({ nullable: true }) @References(() => Project) projectId: string | null = null;
  /** Who set the URL. Null once their access has ended, after which nothing is sent. */
  @Text({ nullable: true }) setterId: string | null = null;
  /** Whether whoever set it could read the grants that it would tell of. */
  @Flag() seesGrants = false;
  /** The receiver is given a rest until then. */
  @Timestamp({ nullable: true }) pausedUntil: Instant | null = null;
  /** A request is under way. If it has not ended by then, its process is dead. */
  @Timestamp({ nullable: true }) busyUntil: Instant | null = null;
  /** In a row. */
  @Integer() failures = 0;
  @Timestamp({ nullable: true }) failingSince: Instant | null = null;
  /** The receiver has said that it is gone for good, or the setter's access has ended. */
  @Flag() stopped = false;
}

/** The body of a signed delivery, from which the chat forms are made too. */
export interface WebhookEvent {
  type: ChangeType | 'job.failed' | 'webhook.test';
  timestamp: Instant;
  data: {
    guildId: string;
    entityId?: string;
    title?: string | null;
    projectId?: string | null;
    taskId?: string | null;
    actorId?: string | null;
    fields?: FieldChange[];
    cursor?: string;
    job?: string;
    attempt?: number;
    willRetry?: boolean;
    webhookId?: string;
  };
  /** For a subscription, whose `data` is made of this at each attempt. */
  change?: Row<Change>;
}

/** Waits until it is delivered or given up. Its id is the `webhook-id` of every attempt. */
@Entity({ tableName: 'webhook_messages' })
@Index({ properties: ['guildId', 'webhookId', 'id'] })
@Index({ properties: ['guildId', 'webhookId', 'dueAt'] })
export class WebhookMessage extends GuildRecord {
  @Uuid() @References(() => Webhook) webhookId!: string;
  @Json() event!: WebhookEvent;
  @Integer() attempts!: number;
  @Timestamp() dueAt!: Instant;
  @Timestamp() createdAt!: Instant;
}

export const DELIVERY_OUTCOMES = ['DELIVERED', 'RETRYING', 'GIVEN_UP', 'STOPPED'] as const;
export type DeliveryOutcome = (typeof DELIVERY_OUTCOMES)[number];

/** One attempt, in the delivery log. It holds neither the URL nor anything that was sent or answered. */
@Entity({ tableName: 'webhook_deliveries' })
@Index({ properties: ['guildId', 'projectId', 'id'] })
@Index({ properties: ['guildId', 'subscriptionId', 'id'] })
export class WebhookDelivery extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  @Uuid({ nullable: true }) @References(() => Project) projectId!: string | null;
  /** No foreign key, whose check could deadlock with the subscription's deletion. */
  @Uuid({ nullable: true }) subscriptionId: string | null = null;
  /** The change that a subscription was told of, by which it can be told again. */
  @BigInteger({ nullable: true }) seq: number | null = null;
  @Uuid() messageId!: string;
  @Text() type!: string;
  @Integer() attempt!: number;
  @Text() outcome!: DeliveryOutcome;
  @Integer({ nullable: true }) statusCode!: number | null;
  @Text({ nullable: true }) error!: string | null;
  @Integer() durationMs!: number;
  @Timestamp({ index: true }) at!: Instant;
}

/** Signing secrets are derived, never stored. A guild has this row once it has asked for new ones. */
@Entity({ tableName: 'webhook_salts' })
export class WebhookSalt extends GuildOwned {
  @Text() salt!: string;
  /** The salt before, which signs too for a day after `rotatedAt`. */
  @Text({ nullable: true }) formerSalt!: string | null;
  @Timestamp({ nullable: true }) rotatedAt!: Instant | null;
}
