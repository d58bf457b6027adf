import ICAL from 'ical.js';
import { IANAZone } from 'luxon';
import { sync as nodeIcal } from 'node-ical';
import { DAY, SECOND } from '../../../platform/clock';
import { WallClock } from '../../text/wall-clock';
import { FeedProblem, type Length, type Pair, type Timetable, type ZonedTime } from './timetable';

/** Abbreviations are left out, since the zone database takes BST for Dhaka. */
const isIanaName = (name: string) => /\/|^(UTC|GMT)$/i.test(name) && IANAZone.isValidZone(name);

/** For Windows' ids and display names, which node-ical knows. It reveals its table only through an event. */
function ianaNameFor(name: string): string | undefined {
  // It would take the server's own zone for the first two.
  if (/^Customized Time Zone|^tzone:|^(?!CET|EET|WET)[A-Z]{3}$|"/.test(name)) return undefined;
  const { probe } = nodeIcal.parseICS(
    `BEGIN:VEVENT\nUID:probe\nDTSTART;TZID="${name}":20270101T120000\nEND:VEVENT`,
  );
  const zone = probe?.type === 'VEVENT' ? probe.start.tz : undefined;
  return zone && IANAZone.isValidZone(zone) ? zone : undefined;
}

const RULE_PROPERTIES = ['dtstart', 'tzoffsetfrom', 'tzoffsetto', 'rrule', 'rdate'];

/** A VTIMEZONE without its names and comments. */
const rulesOf = (definition: ICAL.Component) => [
  'vtimezone',
  [['tzid', {}, 'text', 'Defined']],
  definition
    .getAllSubcomponents()
    .map((part) => [
      part.name,
      RULE_PROPERTIES.flatMap((name) => part.getAllProperties(name)).map(({ jCal }) => jCal as unknown),
      [],
    ]),
];

/** Turns the wall-clock times of a feed into moments. */
export class FeedZones {
  private readonly byName = new Map<string, string>();
  private readonly clocks = new Map<string, ICAL.Timezone>();

  constructor(readonly defined: Timetable['zones'] = {}) {}

  /** The zone that a TZID stands for. A feed's definition may cover only some years, so an IANA name comes first. */
  zoneNamed(name: string, definition?: ICAL.Component): string {
    const zone =
      this.byName.get(name) ??
      (isIanaName(name) ? name : definition ? this.define(definition) : ianaNameFor(name));
    if (!zone) throw new FeedProblem(`uses the time zone "${name.slice(0, 60)}" without defining it`);
    this.byName.set(name, zone);
    return zone;
  }

  momentOf({ time, zone }: ZonedTime): number {
    const rules = this.defined[zone];
    if (!rules) return zone === 'UTC' ? time : WallClock.in(zone).momentOf(time);
    const clock = this.clocks.get(zone) ?? new ICAL.Timezone(new ICAL.Component(rules));
    this.clocks.set(zone, clock);
    return time - clock.utcOffset(ICAL.Time.fromJSDate(new Date(time), true)) * SECOND;
  }

  spanOf({ time, zone }: ZonedTime, { days, ms }: Length): Pair {
    const start = this.momentOf({ time, zone });
    return [start, (days === 0 ? start : this.momentOf({ time: time + days * DAY, zone })) + ms];
  }

  private define(definition: ICAL.Component): string {
    const zone = `defined ${Object.keys(this.defined).length}`;
    this.defined[zone] = rulesOf(definition);
    return zone;
  }
}
