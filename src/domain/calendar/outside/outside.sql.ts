import type { Instant } from '../../../../entities/columns';
import { statement } from '../../../platform/database/statement';

export interface CopyRef {
  guildId: string;
  id: string;
  ownerId: string;
  timesHash: string;
  triedAt: Instant;
  busyFrom: Instant;
  busyTo: Instant;
}

/** Crosses guilds, as a person's time does. */
export const findCopiesOf = statement<[userIds: string[]], CopyRef>(`
  select c.guild_id as "guildId", c.id, c.owner_id as "ownerId", c.times_hash as "timesHash", c.tried_at as "triedAt",
    p.busy_from as "busyFrom", p.busy_to as "busyTo"
  from members m
  join outside_calendars c on c.guild_id = m.guild_id and c.owner_id = m.id
  join outside_copies p on p.guild_id = c.guild_id and p.calendar_id = c.id
  where m.id = any($1)`);

/** The busy times that were worked out in advance if they cover the range, and otherwise the timetable. */
export const findCopy = statement<
  [guildId: string, calendarId: string, from: Instant, to: Instant],
  { timesHash: string; covers: boolean; json: string }
>(`
  select c.times_hash as "timesHash", covers, case when covers then p.busy else p.timetable end as json
  from outside_calendars c join outside_copies p on p.guild_id = c.guild_id and p.calendar_id = c.id,
    lateral (select p.busy_from <= $3 and p.busy_to >= $4 as covers) coverage
  where c.guild_id = $1 and c.id = $2`);

export const findSource = statement<
  [guildId: string, calendarId: string],
  { url: string; sourceHash: string; timezone: string | null }
>(`
  select p.url, p.source_hash as "sourceHash", m.timezone
  from outside_calendars c join outside_copies p on p.guild_id = c.guild_id and p.calendar_id = c.id
  join members m on m.guild_id = c.guild_id and m.id = c.owner_id
  where c.guild_id = $1 and c.id = $2`);

export const findAddresses = statement<[guildId: string, ownerId: string], { url: string }>(`
  select p.url from outside_calendars c join outside_copies p on p.guild_id = c.guild_id and p.calendar_id = c.id
  where c.guild_id = $1 and c.owner_id = $2`);

export const findGuildsWithDueCalendars = statement<[triedBy: Instant], { guildId: string }>(`
  select distinct guild_id as "guildId" from outside_calendars where tried_at <= $1`);

export const findDueCalendars = statement<[guildId: string, triedBy: Instant, most: number], { id: string }>(`
  select id from outside_calendars where guild_id = $1 and tried_at <= $2 order by tried_at limit $3`);
