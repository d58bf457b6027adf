import { Info } from 'luxon';
import { DAY, instantOf, MINUTE, SECOND } from '../../../../platform/clock';
import { invalid } from '../../../../platform/errors';
import { WallClock } from '../../../text/wall-clock';
import type { ImportMapping } from '../../model';
import { fold, quote } from './words';

type DateOrder = NonNullable<ImportMapping['date_order']>;
type Parts = Partial<Record<string, string>>;

/** Every start of a month's name that fits only one month, in the languages that exports come in. */
const MONTHS = new Map<string, number>([['mrz', 3]]);
for (const locale of ['en', 'es', 'fr', 'de', 'it', 'pt', 'nl'])
  for (const [index, name] of Info.months('long', { locale }).map(fold).entries())
    for (let length = 3; length <= name.length; length++) {
      const start = name.slice(0, length);
      MONTHS.set(start, (MONTHS.get(start) ?? index + 1) === index + 1 ? index + 1 : NaN);
    }

const WEEKDAY = /(?:\p{L}{2,10}\.?,? )??/u;
const IN_NUMBERS = /(?<first>\d\d?)(?<mark>[-/.]) ?(?<second>\d\d?)\k<mark> ?(?<third>\d{4}|\d\d)/u;
const TIME =
  /(?:T|,? (?:at )?)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<seconds>\d\d(?:\.\d+)?))? ?(?<half>[ap]\.? ?m\.?|vorm\.|nachm\.)?/u;
const ZONE =
  / ?(?<zone>(?:Z|UTC|GMT)?(?:(?<sign>[+-])(?<hours>[01]\d):?(?<minutes>[0-5]\d)?)?)(?: \([^()]*\))?/u;

const SPELLINGS = [
  /(?<year>\d{4})[-/.]?(?<month>\d\d)[-/.]?(?<day>\d\d)/u,
  /(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/u,
  IN_NUMBERS,
  /(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?[-/ ](?:de )?(?<name>\p{L}+)\.?,?[-/ ](?:de )?(?<year>\d{4}|\d\d)/u,
  /(?<name>\p{L}+)\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/u,
].map((date) => new RegExp(`^${WEEKDAY.source}${date.source}(?:${TIME.source}${ZONE.source})?$`, 'iu'));

/** A spreadsheet's count of days, which shows when a cell loses its format. These are the years 1982 to 2064. */
const SERIAL = /^[3-5]\d{4}(?:[.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;

/** A spreadsheet's time as text. Its days are binary fractions, so it is rounded to the second. */
export const wallClockText = (time: number) =>
  instantOf(Math.round(time / SECOND) * SECOND)
    .replace('T00:00:00.000Z', '')
    .replace('.000Z', '')
    .replace('T', ' ');

function partsOf(cell: string): Parts | undefined {
  if (cell.length > 100) return undefined;
  const text = SERIAL.test(cell)
    ? wallClockText((Number(cell.replace(',', '.')) - SERIAL_OF_1970) * DAY)
    : cell.normalize('NFKC').replace(/\s+/g, ' ').trim();
  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(text)?.groups;
    if (parts) return parts;
  }
  return undefined;
}

export const looksLikeDate = (cell: string) => partsOf(cell) !== undefined;

function orderShownBy({ first, second }: Parts): DateOrder | undefined {
  if (Number(first) > 12 === Number(second) > 12) return undefined;
  return Number(first) > 12 ? 'DMY' : 'MDY';
}

const STARTS_IN_NUMBERS = new RegExp(`^${WEEKDAY.source}${IN_NUMBERS.source}`, 'u');

/** The order of day and month, if some of these cells show it and none contradicts them. */
export function dateOrderOf(cells: Iterable<string>): DateOrder | undefined {
  const shown = new Set<DateOrder | undefined>();
  for (const cell of cells) shown.add(orderShownBy(STARTS_IN_NUMBERS.exec(cell)?.groups ?? {}));
  shown.delete(undefined);
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** Milliseconds since midnight, or NaN. */
function timeOfDay({ hour = '0', minute = '0', seconds = '0', half }: Parts): number {
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(seconds) >= 60) return NaN;
  const hours = half ? (Number(hour) % 12) + (/^[pn]/i.test(half) ? 12 : 0) : Number(hour);
  return (hours * 60 + Number(minute)) * MINUTE + Math.round(Number(seconds) * SECOND);
}

/** Reads the dates of one file. Each method gives undefined for text that is no date. */
export class DateReader {
  private readonly clock: WallClock;

  constructor(
    zone: string,
    private readonly order?: DateOrder,
  ) {
    this.clock = WallClock.in(zone);
  }

  /** For when something happened. A plain date means the start of that day. */
  instant(text: string, where: string): string | undefined {
    return this.read(text, where)?.instant;
  }

  /** For a deadline. Midnight in no zone is how Jira and spreadsheets write a plain date. */
  dateOrInstant(text: string, where: string): string | undefined {
    const read = this.read(text, where);
    return read?.plainDate ?? read?.instant;
  }

  private read(text: string, where: string): { instant: string; plainDate?: string } | undefined {
    const parts = partsOf(text);
    if (!parts) return undefined;
    const [midnight, time] = [this.midnightOf(parts, text, where), timeOfDay(parts)];
    if (Number.isNaN(midnight + time)) return undefined;
    if (parts.zone) {
      const offset = (Number(parts.hours ?? 0) * 60 + Number(parts.minutes ?? 0)) * MINUTE;
      return { instant: instantOf(midnight + time + (parts.sign === '-' ? offset : -offset)) };
    }
    const instant = instantOf(this.clock.momentOf(midnight + time));
    return time ? { instant } : { instant, plainDate: instantOf(midnight).slice(0, 10) };
  }

  private midnightOf(parts: Parts, text: string, where: string): number {
    const { year = '', month, day } = parts.first ? this.inOrder(parts, text, where) : parts;
    const fullYear = year.length > 2 ? Number(year) : Number(year) + (Number(year) < 70 ? 2000 : 1900);
    const monthIndex = Number(parts.name ? MONTHS.get(fold(parts.name)) : month) - 1;
    const date = new Date(Date.UTC(fullYear, monthIndex, Number(day)));
    const isReal = date.getUTCMonth() === monthIndex && date.getUTCDate() === Number(day);
    return isReal && fullYear > 1000 && fullYear < 9998 ? date.getTime() : NaN;
  }

  private inOrder(parts: Parts, text: string, where: string): Parts {
    const { first, second, third, mark } = parts;
    const order = this.order ?? orderShownBy(parts) ?? (mark === '.' ? 'DMY' : undefined);
    if (!order && Number(first) !== Number(second) && Number(first) <= 12)
      throw invalid(
        'mapping.date_order',
        `must be DMY or MDY, since ${quote(text)} in ${where} can be read with the day or the month first, and the file's other dates do not settle it`,
      );
    if (order === 'YMD') return { year: first, month: second, day: third };
    return order === 'MDY'
      ? { month: first, day: second, year: third }
      : { day: first, month: second, year: third };
  }
}
