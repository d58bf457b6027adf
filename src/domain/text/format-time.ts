import { DateTime } from 'luxon';
import type { Guild } from '../../../entities/guild';
import type { Member } from '../../../entities/member';
import { type DateOrInstant, isPlainDate } from './parse-times';

export type TimeStyle = Pick<Guild, 'dateFormat' | 'timezone' | 'language'>;

/** The guild's way of writing times, with the member's own zone and language where the guild allows them. */
export const timeStyleOf = (
  guild: TimeStyle & Pick<Guild, 'userTimezones' | 'userLanguages'>,
  member?: Pick<Member, 'timezone' | 'language'>,
): TimeStyle => ({
  dateFormat: guild.dateFormat,
  timezone: (guild.userTimezones && member?.timezone) || guild.timezone,
  language: (guild.userLanguages && member?.language) || guild.language,
});

/** For a person to read: `Thu 2027-03-04`, or `Do 04.03.2027 15:30 (Europe/Berlin)`. */
export function formatTime(value: DateOrInstant, { dateFormat, timezone, language }: TimeStyle): string {
  const isDate = isPlainDate(value);
  const time = DateTime.fromISO(value, { zone: isDate ? 'UTC' : timezone });
  // The digits are the same in every language, so that a date can be typed back as it was read.
  const date = `${time.toFormat('ccc', { locale: language })} ${time.toFormat(dateFormat, { locale: 'en' })}`;
  return isDate ? date : `${date} ${time.toFormat('HH:mm', { locale: 'en' })} (${timezone})`;
}
