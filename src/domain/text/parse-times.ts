import { DateTime } from 'luxon';
import type { Instant } from '../../../entities/columns';
import { isMarked } from '../../../entities/marks';
import { DAY, instantOf, MINUTE } from '../../platform/clock';
import { invalid } from '../../platform/errors';

/** `2027-03-04`, or an instant. */
export type DateOrInstant = string;

const DATE =
  /(?:(?<year>\d{4})(?<mark>[-/])(?<month>\d\d?)\k<mark>(?<day>\d\d?)|(?<d>\d\d?)\.(?<m>\d\d?)\.(?<y>\d{4}))/;
const TIME = /(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?/;
const OFFSET = /(?<offset>Z|(?<sign>[+-])(?<offsetHours>[01]\d|2[0-3])(?::?(?<offsetMinutes>[0-5]\d))?)/;
const SPELLING = new RegExp(`^${DATE.source}(?:[T ]${TIME.source} ?${OFFSET.source}?)?$`, 'i');

const TIME_FORMS =
  '2027-03-04T15:30:00Z, with any offset or none; the date may also be 2027/03/04 or 04.03.2027, in the years 1000 to 9998';

export const isPlainDate = (value: DateOrInstant) => value.length === 10;

/**
 * The moment at which clocks with these offsets show `wallClock`, itself given as if it were UTC. A time that a clock change
 * skips moves forward; one that it repeats means the first. (Luxon's choice there depends on today's date.)
 */
export function momentShowing(wallClock: number, offsetAt: (moment: number) => number): number {
  const before = offsetAt(wallClock - DAY);
  const after = offsetAt(wallClock + DAY);
  const holds = (offset: number) => offsetAt(wallClock - offset) === offset;
  return wallClock - (before === after || holds(before) || !holds(after) ? before : after);
}

export const fromWallClock = (wallClock: number, zone: string) =>
  momentShowing(wallClock, (moment) => Math.round(DateTime.fromMillis(moment, { zone }).offset * MINUTE));

function parseAnyYear(text: string, zone: string): DateOrInstant | undefined {
  const parts = SPELLING.exec(text.trim())?.groups;
  if (!parts) return undefined;
  const wallClock = DateTime.utc(
    Number(parts.year ?? parts.y),
    Number(parts.month ?? parts.m),
    Number(parts.day ?? parts.d),
    Number(parts.hour ?? 0),
    Number(parts.minute ?? 0),
    Number(parts.second ?? 0),
    Number((parts.fraction ?? '').padEnd(3, '0').slice(0, 3)),
  );
  if (!wallClock.isValid) return undefined;
  if (!parts.hour) return wallClock.toISODate();
  if (!parts.offset) return instantOf(fromWallClock(wallClock.toMillis(), zone));
  const offset = (Number(parts.offsetHours ?? 0) * 60 + Number(parts.offsetMinutes ?? 0)) * MINUTE;
  return instantOf(wallClock.toMillis() - (parts.sign === '-' ? -offset : offset));
}

/** The year is judged as it is stored, so what is returned is accepted again. No zone can give it a fifth digit. */
function parse(text: string, zone: string): DateOrInstant | undefined {
  const value = parseAnyYear(text, zone);
  return value && value >= '1000' && value < '9999' ? value : undefined;
}

/** Reads a field that keeps a plain date as a date. An absent or cleared field passes through. */
export function readDateOrInstant<T extends string | null | undefined>(field: string, text: T, zone: string) {
  if (text == null) return text as Exclude<T, string>;
  const value = parse(text, zone);
  if (!value) throw invalid(field, `must be a real date such as 2027-03-04, or a time such as ${TIME_FORMS}`);
  return value;
}

/** An input with each field that the entity marks as a time read as a date or an instant. */
export function readTimes<T extends object>(entity: new () => object, input: T, zone: string): T {
  const read = { ...input } as Record<string, unknown>;
  for (const [field, value] of Object.entries(read)) {
    if (typeof value === 'string' && isMarked(entity, field, 'time'))
      read[field] = readDateOrInstant(field, value, zone);
  }
  return read as T;
}

/** Reads a field that holds a moment. A plain date means the start of that day. */
export function readInstant<T extends string | null | undefined>(field: string, text: T, zone: string) {
  if (text == null) return text as Exclude<T, string>;
  const value = parse(text, zone);
  if (!value) throw invalid(field, `must be a real time such as ${TIME_FORMS}`);
  return isPlainDate(value) ? instantOf(fromWallClock(Date.parse(value), zone)) : value;
}

/** A plain date falls due in the last millisecond of that day. */
export const dueAtOf = (value: DateOrInstant, zone: string): Instant =>
  isPlainDate(value) ? instantOf(fromWallClock(Date.parse(value) + DAY, zone) - 1) : value;
