import { Entity, Index } from '@mikro-orm/core';
import { Flag, type Instant, Integer, Json, SqlIndex, Text, TextList, Timestamp } from './columns';
import { GuildRecord } from './guild-record';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

export interface EventTimes {
  start: Instant;
  end: Instant;
  allDay: boolean;
}

/** How one occurrence differs from its series. */
export interface EventException {
  /** The day on which the series puts it, in the series' zone. */
  date: string;
  cancelled?: true;
  times?: EventTimes;
  texts?: Partial<Pick<CalendarEvent, 'title' | 'location' | 'description'>>;
  answers?: { userId: string; accepted: boolean }[];
}

/** One event, or a whole series. Both indexes lead with `lastEnd`, so a read starts past all that is over. */
@Entity({ tableName: 'calendar_events' })
@Index({ name: 'calendar_events_own_index', properties: ['guildId', 'creatorId', 'lastEnd', 'start'] })
@SqlIndex(
  'calendar_events_shared_index',
  `calendar_events (guild_id, last_end, start) where invitee_ids <> '{}'`,
)
export class CalendarEvent extends GuildRecord {
  static readonly visibility: Visibility = { to: 'users', in: ['creatorId', 'inviteeIds'] };

  @Text() @References(() => Member) creatorId!: string;
  @Text() title!: string;
  @Text({ nullable: true }) location: string | null = null;
  @Text({ nullable: true }) description: string | null = null;
  /** It holds the slot of a booking that is not confirmed yet. */
  @Flag() tentative = false;

  /** Of the first occurrence. */
  @Timestamp() start!: Instant;
  @Timestamp() end!: Instant;
  /** It runs from a midnight to a midnight of its zone, and is shown by its dates. */
  @Flag({ default: false }) allDay = false;
  /** Repeats keep their wall-clock time in this zone. */
  @Text() timezone!: string;
  @Integer({ nullable: true }) repeatIntervalDays: number | null = null;
  /** A rule of RFC 5545, in place of the interval. */
  @Text({ nullable: true }) rrule: string | null = null;
  /** A plain date or an instant, as it was given. */
  @Text({ nullable: true }) repeatUntil: string | null = null;
  /** By date. */
  @Json({ default: '[]' }) exceptions: EventException[] = [];
  /** The series puts no occurrence after this. Null for a single event, and for a series of the first release. */
  @Timestamp({ nullable: true }) lastStart: Instant | null = null;
  /** No occurrence ends after this. */
  @Timestamp() lastEnd!: Instant;

  @TextList() inviteeIds: string[] = [];
  @TextList() acceptedIds: string[] = [];
  @TextList() declinedIds: string[] = [];

  /** Calendar programs take an edit only if this has risen. */
  @Integer() sequence = 0;
  @Timestamp() updatedAt!: Instant;
}
