import { Entity } from '@mikro-orm/core';
import { type Instant, Integer, Text, Timestamp } from './columns';
import { GuildRecord } from './guild-record';
import { Secret } from './marks';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

export const MAIL_STATES = ['QUEUED', 'SENT', 'DELAYED', 'REFUSED', 'NO_MAIL_SERVER'] as const;
export type MailState = (typeof MAIL_STATES)[number];

@Entity({ tableName: 'invitations' })
export class Invitation extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'MANAGE_MEMBERS' };

  @Secret() @Text({ unique: true }) hash!: string;
  /** Where it was mailed. */
  @Text({ nullable: true }) email: string | null = null;
  /** What became of that mail. It moves on without an entry in the change log. */
  @Text({ nullable: true }) mailState: MailState | null = null;
  @Integer() maxUses!: number;
  @Integer() usesLeft!: number;
  /** It ends when they leave, or a removed member could let themselves back in. */
  @Text() @References(() => Member) creatorId!: string;
  @Timestamp() createdAt!: Instant;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
