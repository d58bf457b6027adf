import fc from 'fast-check';
import ICAL from 'ical.js';
import { DateTime } from 'luxon';
import { WEEKDAYS } from '../../src/domain/calendar/events/repeat-rule';
import { useService } from '../support/service';
import { agenda, instantOf, parseCalendar } from './support';

const service = useService();

/** Each with a day on which its clocks are set. */
const CHANGES = [
  ['Europe/Berlin', '2027-03-28'],
  ['Europe/Berlin', '2027-10-31'],
  ['America/New_York', '2027-03-14'],
  ['America/New_York', '2027-11-07'],
  ['Australia/Lord_Howe', '2027-10-03'],
  ['America/Santiago', '2027-09-05'],
  ['America/Santiago', '2027-04-04'],
  ['Etc/GMT+5', '2027-03-14'],
  ['UTC', '2027-03-14'],
];
const END = '2028-07-01';

const weekday = (day, later = 0) => WEEKDAYS[(day.weekday - 1 + later) % 7];
const RULES = [
  () => 'FREQ=DAILY',
  () => 'FREQ=WEEKLY',
  (day) => `FREQ=WEEKLY;BYDAY=${weekday(day)},${weekday(day, 3)}`,
  (day) => `FREQ=WEEKLY;WKST=SU;BYDAY=${weekday(day)},${weekday(day, 6)}`,
  () => 'FREQ=MONTHLY',
  (day) => `FREQ=MONTHLY;BYDAY=${Math.ceil(day.day / 7)}${weekday(day)}`,
  (day) => `FREQ=MONTHLY;BYMONTHDAY=${day.day - day.daysInMonth - 1}`,
  (day) => `FREQ=MONTHLY;BYDAY=${weekday(day)};BYSETPOS=${Math.ceil(day.day / 7)}`,
  () => 'FREQ=YEARLY',
  (day) => `FREQ=YEARLY;BYMONTH=${day.month};BYDAY=${Math.ceil(day.day / 7)}${weekday(day)}`,
];

const times = fc.record({
  allDay: fc.constantFrom(false, false, false, true),
  minute: fc.constantFrom(0, 30, 90, 120, 150, 180, 600, 1320, 1410),
  minutes: fc.constantFrom(30, 60, 240, 720, 1440),
});

const cases = fc.record({
  change: fc.constantFrom(...CHANGES),
  daysBefore: fc.constantFrom(0, 1, 2, 7, 14, 28, 31),
  times,
  rule: fc.option(fc.constantFrom(...RULES)),
  interval: fc.constantFrom(1, 1, 2, 3),
  end: fc.constantFrom('', ';COUNT=12', ';UNTIL=20271231', ';UNTIL=20280101T013000Z'),
  edits: fc.array(
    fc.record({
      index: fc.nat(8),
      action: fc.constantFrom('move', 'move', 'rename', 'delete'),
      scope: fc.constantFrom('this', 'this', 'this', 'following', 'all'),
      days: fc.integer({ min: -3, max: 3 }),
      times,
    }),
    { maxLength: 4, size: 'max' },
  ),
});

function timesOn(day, { allDay, minute, minutes }) {
  if (allDay) return { all_day: true, start: day.toISODate(), end: day.toISODate() };
  // Far enough apart to stay in order where the start is skipped.
  const [start, end] = [minute, minute + minutes + (minute < 180 && minutes < 90 ? 60 : 0)].map((after) =>
    day.plus({ minutes: after }).toFormat('yyyy-MM-dd HH:mm'),
  );
  return { all_day: false, start, end };
}

const spelled = (time) => (time.isDate ? time.toString() : instantOf(time));

function expand(text) {
  const components = parseCalendar(text).calendar.getAllSubcomponents('vevent');
  const isException = (component) => component.hasProperty('recurrence-id');
  return components
    .filter((component) => !isException(component))
    .flatMap((component) => {
      const uid = component.getFirstPropertyValue('uid');
      const exceptions = components.filter(
        (each) => isException(each) && each.getFirstPropertyValue('uid') === uid,
      );
      const event = new ICAL.Event(component, { exceptions });
      const starts = event.iterator();
      const found = [];
      for (let next = starts.next(); next && next.toString() < '2028-08'; next = starts.next()) {
        const { item, startDate, endDate } = event.getOccurrenceDetails(next);
        found.push([spelled(startDate), spelled(endDate), item.summary].join(' '));
      }
      return found;
    });
}

const dayAfter = (date) => DateTime.fromISO(date).plus({ days: 1 }).toISODate();
const described = ({ all_day, start, end, start_date, end_date, title }) =>
  (all_day ? [start_date, dayAfter(end_date), title] : [start, end, title]).join(' ');

test('ical.js expands the feed to the range, for random series with exceptions across clock changes', async () => {
  const guild = await service.guild();
  const { owner } = guild;
  const { url } = await owner.ok.get(`${guild.path}/calendar-feed`);
  const range = () => agenda(guild, '2026-08-01', '2028-07-31');
  let made = 0;

  const agree = fc.asyncProperty(cases, async ({ change: [timezone, date], rule, interval, ...given }) => {
    await service.sql('delete from calendar_events where guild_id = $1', [guild.id]);
    const first = DateTime.fromISO(date, { zone: 'UTC' }).minus({ days: given.daysBefore });
    await owner.ok.post(`${guild.path}/events`, {
      title: 'Series',
      timezone,
      ...timesOn(first, given.times),
      ...(rule
        ? { rrule: `${rule(first)};INTERVAL=${interval}${given.end}` }
        : { repeat_interval_days: interval, repeat_until: given.end && '2027-12-01' }),
    });
    for (const { index, action, scope, days, times } of given.edits) {
      const entries = await agenda(guild, '2027-01-01', first.plus({ days: 100 }).toISODate());
      const entry = entries[index % entries.length];
      if (!entry) break;
      const path = `${guild.path}/events/${entry.id}`;
      const day = DateTime.fromISO(entry.start.slice(0, 10), { zone: 'UTC' }).plus({ days });
      const changes = action === 'move' ? timesOn(day, times) : { title: `Renamed ${index}` };
      const { status } = await (action === 'delete'
        ? owner.delete(`${path}?occurrence_start=${entry.occurrence_start}&scope=${scope}`)
        : owner.put(path, { ...entry, ...changes, scope }));
      // A rule by position does not follow a move to another day.
      expect(status < 300 || (status === 400 && action === 'move' && scope !== 'this')).toBe(true);
      made += Number(status < 300);
    }
    const inOrder = (lines) => lines.filter((line) => line < END).sort();
    expect(inOrder(expand(await service.anonymous.ok.get(url)))).toEqual(
      inOrder((await range()).map(described)),
    );
  });
  await fc.assert(agree, { seed: 5545, numRuns: 60, endOnFailure: true });
  expect(made).toBeGreaterThan(60);
}, 120_000);
