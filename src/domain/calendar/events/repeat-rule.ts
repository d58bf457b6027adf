import { invalid } from '../../../platform/errors';

// The text of an RFC 5545 repeat rule. `rule-days.ts` finds its days.

export const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];
const FREQUENCIES = ['DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'] as const;
const MAX_COUNT = 10_000;

/** Monday is 0. `nth` counts within the month or the year, from its end if negative; 0 means each. */
export interface Weekday {
  weekday: number;
  nth: number;
}

export interface RepeatRule {
  freq: (typeof FREQUENCIES)[number];
  interval: number;
  count?: number;
  /** A date, or a time with or without `Z`, with its dashes and colons. */
  until?: string;
  weekStart?: number;
  byDay?: Weekday[];
  byMonth?: number[];
  byMonthDay?: number[];
  byYearDay?: number[];
  byWeekNo?: number[];
  bySetPos?: number[];
}

const refused = (cause: string) => invalid('rrule', cause);

function numberIn(part: string, text: string, max: number, min = -max): number {
  const value = /^[+-]?\d{1,5}$/.test(text) ? Number(text) : 0;
  if (value === 0 || value < min || value > max)
    throw refused(`needs whole numbers from ${min} to ${max}${min < 0 ? ', without 0,' : ''} in ${part}`);
  return value;
}

const itemsOf = (text: string) => [...new Set(text.split(','))];

const numbersIn = (part: string, text: string, max: number, min?: number) =>
  itemsOf(text).map((item) => numberIn(part, item, max, min));

function weekdayIn(part: string, text: string): number {
  if (!WEEKDAYS.includes(text)) throw refused(`needs weekdays in ${part}: ${WEEKDAYS.join(', ')}`);
  return WEEKDAYS.indexOf(text);
}

function readPart(name: string, text: string): Partial<RepeatRule> {
  switch (name) {
    case 'FREQ': {
      const freq = FREQUENCIES.find((known) => known === text);
      if (!freq) throw refused(`must repeat daily or slower: FREQ is one of ${FREQUENCIES.join(', ')}`);
      return { freq };
    }
    case 'INTERVAL':
      return { interval: numberIn(name, text, 3650, 1) };
    case 'COUNT':
      return { count: numberIn(name, text, MAX_COUNT, 1) };
    case 'UNTIL':
      if (!/^\d{8}(T\d{6}Z?)?$/.test(text))
        throw refused('needs an UNTIL such as 20270331 or 20270331T090000Z');
      return { until: text.replace(/^(....)(..)/, '$1-$2-').replace(/T(..)(..)/, 'T$1:$2:') };
    case 'WKST':
      return { weekStart: weekdayIn(name, text) };
    case 'BYDAY':
      return {
        byDay: itemsOf(text).map((item) => ({
          weekday: weekdayIn(name, item.slice(-2)),
          nth: item.length > 2 ? numberIn(name, item.slice(0, -2), 53) : 0,
        })),
      };
    case 'BYMONTH':
      return { byMonth: numbersIn(name, text, 12, 1) };
    case 'BYMONTHDAY':
      return { byMonthDay: numbersIn(name, text, 31) };
    case 'BYYEARDAY':
      return { byYearDay: numbersIn(name, text, 366) };
    case 'BYWEEKNO':
      return { byWeekNo: numbersIn(name, text, 53) };
    case 'BYSETPOS':
      return { bySetPos: numbersIn(name, text, 366) };
    case 'BYHOUR':
    case 'BYMINUTE':
    case 'BYSECOND':
      throw refused(`cannot have ${name}: an event repeats at the time of its start, once a day at most`);
    default:
      throw refused('must be a rule of RFC 5545 alone, such as FREQ=WEEKLY;BYDAY=MO,WE');
  }
}

/** The combinations that RFC 5545 rules out. */
function checkParts({
  freq,
  count,
  until,
  byDay,
  byMonth,
  byMonthDay,
  byYearDay,
  byWeekNo,
  bySetPos,
}: RepeatRule) {
  if (count && until) throw refused('cannot have both COUNT and UNTIL');
  if (byDay?.some(({ nth }) => nth) && (freq === 'DAILY' || freq === 'WEEKLY' || byWeekNo))
    throw refused('can number a weekday only within a month or a year');
  if (byMonthDay && freq === 'WEEKLY') throw refused('cannot have BYMONTHDAY with FREQ=WEEKLY');
  if ((byYearDay ?? byWeekNo) && freq !== 'YEARLY')
    throw refused('needs FREQ=YEARLY for BYYEARDAY and BYWEEKNO');
  if (bySetPos && !(byDay ?? byMonth ?? byMonthDay ?? byYearDay ?? byWeekNo))
    throw refused('needs another BY part for BYSETPOS to choose from');
}

/** A rule as it is stored: in capitals, without the property's name. */
export const tidyRule = (text: string) =>
  text
    .trim()
    .toUpperCase()
    .replace(/^RRULE:|;$/g, '');

export function parseRule(text: string): RepeatRule {
  const parts = text.split(';').map((part) => /^(\w+)=(.*)$/.exec(part) ?? []);
  const read: Partial<RepeatRule> = {};
  for (const [, name = '', value = ''] of parts) Object.assign(read, readPart(name, value));
  if (new Set(parts.map(([, name]) => name)).size < parts.length) throw refused('cannot have a part twice');
  if (!read.freq) throw refused('needs a FREQ, as in FREQ=WEEKLY;BYDAY=MO,WE');
  const rule = { interval: 1, ...read, freq: read.freq };
  checkParts(rule);
  return rule;
}

export function ruleText(rule: RepeatRule): string {
  const parts = {
    FREQ: rule.freq,
    INTERVAL: rule.interval > 1 ? rule.interval : undefined,
    WKST: WEEKDAYS[rule.weekStart ?? -1],
    BYMONTH: rule.byMonth,
    BYWEEKNO: rule.byWeekNo,
    BYYEARDAY: rule.byYearDay,
    BYMONTHDAY: rule.byMonthDay,
    BYDAY: rule.byDay?.map(({ weekday, nth }) => `${nth || ''}${WEEKDAYS[weekday]}`),
    BYSETPOS: rule.bySetPos,
    COUNT: rule.count,
    UNTIL: rule.until?.replace(/[-:]|\.\d+/g, ''),
  };
  return Object.entries(parts)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${String(value)}`))
    .join(';');
}
