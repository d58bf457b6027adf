import { Entity, Index } from '@mikro-orm/core';
import { BigInteger, type Instant, Text, TextList, Timestamp, Uuid } from './columns';
import { Credential } from './credential';
import { GuildRecord } from './guild-record';
import { Secret } from './marks';
import { Member } from './member';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

/** A member's subscription to changes that is delivered over HTTP. The APIs call it a webhook. */
@Entity({ tableName: 'webhook_subscriptions' })
@Index({ properties: ['grantId'] })
export class WebhookSubscription extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  @Text() @References(() => Member) creatorId!: string;
  /** If an app made it, the app's grant, with which it ends. */
  @Uuid({ nullable: true }) @References(() => Credential) grantId: string | null = null;
  @Secret() @Text() url!: string;
  /** Patterns such as `task.*`. None means every type. */
  @TextList() eventTypes: string[] = [];
  @Uuid({ nullable: true }) @References(() => Project) projectId: string | null = null;
  @Secret() @Text({ nullable: true }) selection: string | null = null;
  /** It is told of no change up to this one, however far behind the dispatcher was. */
  @BigInteger() startsAfter!: number;
  @Secret() @Text() salt!: string;
  @Secret() @Text({ nullable: true }) formerSalt: string | null = null;
  @Timestamp({ nullable: true }) rotatedAt: Instant | null = null;
  @Timestamp() createdAt!: Instant;
}
