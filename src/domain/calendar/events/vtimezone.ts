import ICAL from 'ical.js';
import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';
import { tzlib_get_ical_block, tzlib_get_timezones } from 'timezones-ical-library';
import { DAY, instantOf, MINUTE, SECOND } from '../../../platform/clock';
import { MB } from '../../../platform/weight';
import { ZONE_DATA_YEAR } from '../../../platform/zone-data';
import { changeBetween, type ClockChange, offsetIn } from '../../text/wall-clock';

// The API computes with Node's zone data. The library has its own, and only each zone's present rules. Its blocks have
// the RRULEs that Outlook wants, so they are used wherever they agree with Node; elsewhere Node's changes are listed.

const DESCRIBED_ZONES = new Set(tzlib_get_timezones());

/** A list of changes reaches to the start of this year. */
const HORIZON = ZONE_DATA_YEAR + 15;
/** Clocks are not set twice within this. */
const STRIDE = 14 * DAY;

/** The name under which a zone's VTIMEZONE goes, which for an old alias is the present one. UTC needs none. */
export function tzidOf(zone: string): string | null {
  const known = DESCRIBED_ZONES.has(zone)
    ? zone
    : new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
  if (known === 'UTC') return null;
  if (!DESCRIBED_ZONES.has(known)) return known;
  return tzlib_get_ical_block(known)[1]?.replace('TZID=', '') ?? null;
}

function changesSince(zone: string, since: number): ClockChange[] {
  const changes: ClockChange[] = [];
  for (let moment = since; moment < Date.UTC(HORIZON, 0); moment += STRIDE) {
    if (offsetIn(zone, moment + STRIDE) !== (changes.at(-1)?.to ?? offsetIn(zone, since)))
      changes.push(changeBetween(zone, moment, moment + STRIDE));
  }
  return changes;
}

const recent = new LRUCache<string, ClockChange[]>({
  max: 1000,
  memoMethod: (zone) => changesSince(zone, Date.UTC(ZONE_DATA_YEAR - 3, 0)),
});

/** A zone's clock changes, from before any feed's window to the horizon. */
export const clockChangesOf = (zone: string) => recent.memo(zone);

const spelled = (offset: number) =>
  `${offset < 0 ? '-' : '+'}${instantOf(Math.abs(offset)).slice(11, 16).replace(':', '')}`;

/** Whether a block gives the offsets that Node does, on either side of each of Node's changes and in each season. */
function agrees(block: string, zone: string, year: number, changes: ClockChange[]): boolean {
  const described = new ICAL.Timezone(ICAL.Component.fromString(block));
  const seasons = Array.from({ length: 2 * (HORIZON - year) }, (_, half) => Date.UTC(year, 6 * half, 15));
  // The hour that a change skips or repeats has no single offset.
  const sides = changes.flatMap(({ at, from, to }) => [
    at - Math.abs(to - from) - MINUTE,
    at + Math.abs(to - from) + MINUTE,
  ]);
  return [...seasons, ...sides].every((moment) => {
    const offset = offsetIn(zone, moment);
    const local = ICAL.Time.fromDateTimeString(instantOf(moment + offset).slice(0, 19));
    return described.utcOffset(local) * SECOND === offset;
  });
}

function observance({ at, from, to }: ClockChange): string[] {
  const kind = to > from ? 'DAYLIGHT' : 'STANDARD';
  const start = DateTime.fromMillis(at + from, { zone: 'UTC' }).toISO({
    format: 'basic',
    precision: 'second',
    includeOffset: false,
  });
  return [
    `BEGIN:${kind}`,
    `TZOFFSETFROM:${spelled(from)}`,
    `TZOFFSETTO:${spelled(to)}`,
    `DTSTART:${start}`,
    `END:${kind}`,
  ];
}

function describe(zone: string, year: number): string {
  // A day early, since the year begins sooner to the east.
  const since = Date.UTC(year, 0, 0);
  const changes = changesSince(zone, since);
  const [block] = DESCRIBED_ZONES.has(zone) ? tzlib_get_ical_block(zone) : [];
  if (block && agrees(block, zone, year, changes)) return block;
  const offset = offsetIn(zone, since);
  const observances = [{ at: since, from: offset, to: offset }, ...changes].flatMap(observance);
  return ['BEGIN:VTIMEZONE', `TZID:${zone}`, ...observances, 'END:VTIMEZONE'].join('\r\n');
}

const known = new LRUCache<string, string, () => string>({
  maxSize: 4 * MB,
  sizeCalculation: ({ length }) => length,
  memoMethod: (_key, _stale, { context: make }) => make(),
});

/** A VTIMEZONE by which a calendar program finds the same times as the API does, from the start of a year on. */
export function vtimezoneOf(tzid: string, firstYear: number): string {
  const year = Math.min(Math.max(firstYear, 1970), HORIZON - 1);
  return known.memo(`${tzid} ${year}`, { context: () => describe(tzid, year) });
}
