import { Entity, Index } from '@mikro-orm/core';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { GuildOwned, GuildRecord } from './guild-record';
import { Secret } from './marks';
import { Member } from './member';
import { References } from './references';
import type { Visibility } from './visibility';

/** A member's calendar at another service, whose busy times block their slots. */
@Entity({ tableName: 'outside_calendars' })
@Index({ properties: ['guildId', 'ownerId'] })
export class OutsideCalendar extends GuildRecord {
  static readonly visibility: Visibility = { to: 'users', in: ['ownerId'] };

  @Text() @References(() => Member) ownerId!: string;
  @Text() name!: string;
  /** The one part of its address that is no secret. */
  @Text() host!: string;
  /** Changes whenever the times in its copy do. */
  @Secret() @Text() timesHash!: string;
  /** When it was last read with success, and when that was last tried. */
  @Timestamp() readAt!: Instant;
  @Timestamp({ index: true }) triedAt!: Instant;
  /** Why the last try failed. */
  @Text({ nullable: true }) problem: string | null = null;
  /** When its owner was last mailed of a problem. */
  @Timestamp({ nullable: true }) mailedAt: Instant | null = null;
}

/** What is secret or large of an outside calendar, and so stays out of lists, the log and stored answers. */
@Entity({ tableName: 'outside_copies' })
export class OutsideCopy extends GuildOwned {
  @Uuid({ primary: true }) @References(() => OutsideCalendar) calendarId!: string;
  @Text() url!: string;
  /** Of all that the copy was made from, so that an unchanged feed is not parsed again. */
  @Text() sourceHash!: string;
  /** A `Timetable` as JSON. */
  @Text() timetable!: string;
  /** Its busy times between these two are worked out in advance, as a JSON list of starts and ends. */
  @Timestamp() busyFrom!: Instant;
  @Timestamp() busyTo!: Instant;
  @Text() busy!: string;
}
