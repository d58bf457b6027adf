import { Entity, Index } from '@mikro-orm/core';
import { Flag, Integer, Json, Text, TextList } from './columns';
import { type Weekday, WEEKDAYS } from './guild';
import { GuildRecord } from './guild-record';
import { Secret } from './marks';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

/** Times are `HH:mm` in the link's zone. An end that is not after the start is on the next day. */
export interface Hours {
  start: string;
  end: string;
}

export interface OpenHours extends Hours {
  weekday: Weekday;
}

/** One date's hours, in place of the weekly ones. With none it is closed. */
export interface DateOverride {
  date: string;
  hours: Hours[];
}

export interface Question {
  id: string;
  label: string;
  required: boolean;
  /** With none, any text answers it. */
  choices: string[];
}

@Entity({ tableName: 'booking_links' })
@Index({ properties: ['guildId', 'ownerId'] })
export class BookingLink extends GuildRecord {
  static readonly visibility: Visibility = { to: 'users', in: ['ownerId'] };

  @Text() @References(() => Member) ownerId!: string;
  @Secret() @Text({ unique: true }) calendarKey!: string;
  @Text() name!: string;
  @Text({ nullable: true }) description: string | null = null;
  @Json({ default: '[]' }) questions: Question[] = [];
  @Text({ nullable: true }) location: string | null = null;
  /** In the order in which they are given bookings. */
  @TextList() hostUserIds!: string[];
  @Flag() autoConfirm = false;
  @Flag() requireEmailVerification = false;

  @Text() timezone!: string;
  @Json() availability: OpenHours[] = WEEKDAYS.slice(0, 5).map((weekday) => ({
    weekday,
    start: '09:00',
    end: '17:00',
  }));
  /** By date. */
  @Json({ default: '[]' }) dateOverrides: DateOverride[] = [];
  @Integer() slotDurationMinutes!: number;
  /** Without one, each slot starts as the one before it ends. */
  @Integer({ nullable: true }) slotStepMinutes: number | null = null;
  @Integer() bufferMinutes = 0;
  @Integer() minimumNoticeMinutes = 0;
  @Integer() maxAdvanceDays = 365;
  @Integer({ nullable: true }) maxPerDay: number | null = null;
}
