import { Entity, Index } from '@mikro-orm/core';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { Choice, LongText, Secret } from './marks';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

export const TICKET_STATUSES = ['OPEN', 'WAITING', 'CLOSED'] as const;
export type TicketStatus = (typeof TICKET_STATUSES)[number];

@Entity({ tableName: 'tickets' })
@Index({ properties: ['guildId', 'projectId', 'id'] })
export class Ticket extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'MANAGE_TICKETS', in: 'projectId' };

  @Uuid() @References(() => Project) projectId!: string;
  @Text() title!: string;
  @LongText() @Text({ nullable: true }) description: string | null = null;
  /** An outsider's address should not live on in the log, or travel to webhooks. */
  @Secret() @Text({ nullable: true }) reporterEmail: string | null = null;
  @Choice() @Text() status: TicketStatus = 'OPEN';
  @Text() creatorId!: string;
  @Timestamp() createdAt!: Instant;
  @Timestamp() updatedAt!: Instant;
}
