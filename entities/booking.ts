import { Entity, Index, Unique } from '@mikro-orm/core';
import { BookingLink } from './booking-link';
import { CalendarEvent } from './calendar-event';
import { type Instant, Json, SqlIndex, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { Choice, Secret } from './marks';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

export const BOOKING_STATUSES = [
  'PENDING',
  'RESCHEDULED',
  'CONFIRMED',
  'DECLINED',
  'CANCELLED',
  'EXPIRED',
] as const;
export type BookingStatus = (typeof BOOKING_STATUSES)[number];

export interface Answer {
  questionId: string;
  /** The question as it was asked. */
  label: string;
  text: string;
}

/**
 * A guest's request for a slot. Until its status is final it has an event of its host's, which holds the slot. Once
 * the meeting is over, that may be deleted.
 */
@Entity({ tableName: 'bookings' })
@Unique({ properties: ['id'] }) // A guest names no guild.
@Unique({ properties: ['guildId', 'eventId'] })
@Index({ properties: ['guildId', 'linkId', 'start'] })
@Index({ properties: ['guildId', 'hostId', 'end'] })
@Index({ properties: ['guildId', 'ownerId'] })
@SqlIndex('bookings_expiry_index', `bookings (start) where status in ('PENDING', 'RESCHEDULED')`)
@SqlIndex('bookings_reminder_index', 'bookings (remind_at) where remind_at is not null')
export class Booking extends GuildRecord {
  static readonly visibility: Visibility = { to: 'users', in: ['ownerId', 'hostId'] };

  /** None once the link is deleted. */
  @Uuid({ nullable: true }) @References(() => BookingLink, 'no action') linkId: string | null = null;
  @Uuid({ nullable: true }) @References(() => CalendarEvent, 'no action') eventId: string | null = null;
  @Text() @References(() => Member) ownerId!: string;
  @Text() @References(() => Member) hostId!: string;
  @Choice() @Text() status!: BookingStatus;
  @Timestamp() start!: Instant;
  @Timestamp() end!: Instant;
  /** The link's name when it was booked. */
  @Text() title!: string;
  @Text({ nullable: true }) location: string | null = null;
  /** Why it was declined or cancelled, as the guest is told. */
  @Text({ nullable: true }) reason: string | null = null;
  /** When its reminder is due, until that is sent. */
  @Timestamp({ nullable: true }) remindAt: Instant | null = null;

  /** What the guest gave. */
  @Text() name!: string;
  @Text() email!: string;
  @Text({ nullable: true }) notes: string | null = null;
  @Json({ default: '[]' }) answers: Answer[] = [];
  @Text({ nullable: true }) timezone: string | null = null;
  @Text({ nullable: true }) pageDomain: string | null = null;
  /** Of the key by which the guest's second try finds it. */
  @Secret() @Text({ nullable: true }) retryHash: string | null = null;
  @Timestamp() createdAt!: Instant;
}
