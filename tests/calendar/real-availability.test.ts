import fc from 'fast-check';
import { DateTime } from 'luxon';
import { WEEKDAYS } from '../../entities/guild';
import { HOUR, instantOf, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { ics, useFeedServer, vevent } from './feed-server';
import { agenda, newEvent, newLink } from './support';

const feeds = useFeedServer();
const service = useService(() => ({ env: { WEBHOOK_ALLOWED_HOSTS: feeds.host } }));

// The three weeks from 11 March 2027 hold a change of the clocks in New York, and another in Berlin.
const DAYS = 21;
const zone = fc.constantFrom('America/New_York', 'Europe/Berlin', 'Asia/Kolkata');
const day = fc.nat(DAYS - 1);
const hour = fc.integer({ min: 4, max: 19 });
const at = (zone, days, hour = 0) =>
  DateTime.fromObject({ year: 2027, month: 3, day: 11, hour }, { zone }).plus({ days });

/** Six occurrences, a few days apart, of which the second is deleted and the fourth moved. */
const series = fc.record({
  zone,
  day: fc.nat(5),
  hour,
  interval: fc.integer({ min: 1, max: 3 }),
  movedTo: hour,
});

const cases = fc.record({
  linkZone: zone,
  buffer: fc.constantFrom(0, 30),
  leave: fc.record({ zone, day, days: fc.integer({ min: 1, max: 3 }) }),
  outsideLeave: fc.record({ zone, day }),
  ownSeries: series,
  outsideSeries: series,
  overrides: fc.uniqueArray(fc.record({ day, opens: fc.option(hour, { freq: 2 }) }), {
    minLength: 2,
    maxLength: 4,
    selector: ({ day }) => day,
  }),
});

const nth = ({ zone, day, hour, interval }, index, atHour = hour) => at(zone, day + index * interval, atHour);
const ruleOf = ({ interval }) => `FREQ=DAILY;COUNT=6;INTERVAL=${interval}`;
const timesFrom = (start) => ({ start: start.toISO(), end: start.plus({ minutes: 90 }).toISO() });

const spansOf = (given) =>
  [0, 2, 3, 4, 5]
    .map((index) => nth(given, index, index === 3 ? given.movedTo : given.hour))
    .map((start) => [+start, +start + 90 * MINUTE]);

async function addEvents(guild, { leave, ownSeries }) {
  await newEvent(guild, {
    ...timesFrom(nth(ownSeries, 0)),
    timezone: ownSeries.zone,
    rrule: ruleOf(ownSeries),
  });
  const [, second, , fourth] = await agenda(guild, '2027-03-01', '2027-05-01');
  const path = `${guild.path}/events/${second.id}`;
  await guild.owner.ok.delete(`${path}?occurrence_start=${second.occurrence_start}&scope=this`);
  await guild.owner.ok.put(path, {
    ...fourth,
    ...timesFrom(nth(ownSeries, 3, ownSeries.movedTo)),
    scope: 'this',
  });
  const [start, end] = [0, leave.days - 1].map((days) => at(leave.zone, leave.day + days).toISODate());
  await newEvent(guild, { all_day: true, start, end, timezone: leave.zone });
}

function feedOf({ outsideLeave, outsideSeries: given }) {
  const time = (name, ...which) =>
    `${name};TZID=${given.zone}:${nth(given, ...which).toFormat("yyyyMMdd'T'HHmmss")}`;
  const lasting = ['UID:series', 'DURATION:PT90M'];
  return ics(
    `X-WR-TIMEZONE:${outsideLeave.zone}`,
    vevent(`DTSTART;VALUE=DATE:${at(outsideLeave.zone, outsideLeave.day).toFormat('yyyyMMdd')}`),
    vevent(...lasting, time('DTSTART', 0), `RRULE:${ruleOf(given)}`, time('EXDATE', 1)),
    vevent(...lasting, time('RECURRENCE-ID', 3), time('DTSTART', 3, given.movedTo)),
  );
}

/** Every open hour, less those that touch anything that the case has put in the host's way. */
function expectedStarts({ linkZone, buffer, leave, outsideLeave, ownSeries, outsideSeries, overrides }) {
  const wholeDays = ({ zone, day, days = 1 }) => [+at(zone, day), +at(zone, day + days)];
  const busy = [wholeDays(leave), wholeDays(outsideLeave), ...spansOf(ownSeries), ...spansOf(outsideSeries)];
  return Array.from({ length: DAYS }, (_, day) => {
    const override = overrides.find((each) => each.day === day);
    const [opens, length] = override ? [override.opens, override.opens === null ? 0 : 3] : [6, 15];
    return Array.from({ length }, (_, index) => +at(linkZone, day, opens + index));
  })
    .flat()
    .filter(
      (start) =>
        !busy.some(([from, to]) => from < start + HOUR + buffer * MINUTE && to > start - buffer * MINUTE),
    )
    .map(instantOf);
}

test('the slots are the open hours less all-day events, series with exceptions, overrides and outside busy times', () =>
  fc.assert(
    fc.asyncProperty(cases, async (given) => {
      const guild = await service.guild();
      await addEvents(guild, given);
      await guild.owner.ok.post(`${guild.path}/outside-calendars`, { url: feeds.publish(feedOf(given)).url });
      const link = await newLink(guild, {
        timezone: given.linkZone,
        buffer_minutes: given.buffer,
        availability: WEEKDAYS.map((weekday) => ({
          weekday: weekday.toLowerCase(),
          start: '06:00',
          end: '21:00',
        })),
        date_overrides: given.overrides.map(({ day, opens }) => ({
          date: at('UTC', day).toISODate(),
          hours: opens === null ? [] : [{ start: `${opens}:00`, end: `${opens + 3}:00` }],
        })),
      });
      const [from, to] = [0, DAYS].map((days) => instantOf(+at(given.linkZone, days)));
      const offered = (await link.starts('2027', { days: 80 })).filter(
        (start) => start >= from && start < to,
      );
      expect(offered).toEqual(expectedStarts(given));
    }),
    { seed: 17, numRuns: 10, endOnFailure: true },
  ));
