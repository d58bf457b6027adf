import fc from 'fast-check';
import { DateTime } from 'luxon';
import { WEEKDAYS } from '../../entities/guild';
import { SlotSearch } from '../../src/domain/calendar/booking/availability';
import { FOREVER, occurrencesOf } from '../../src/domain/calendar/events/occurrences';
import { DAY, HOUR, instantOf, MINUTE } from '../../src/platform/clock';

const QUARTER = 15 * MINUTE;

/** Zones, each with days on which its clocks change: by half an hour, at midnight, by a whole day, or not at all. */
const CHANGES = Object.entries({
  'America/New_York': ['2027-03-14', '2027-11-07'],
  'Europe/Berlin': ['2027-03-28', '2027-10-31'],
  'America/St_Johns': ['2027-03-14', '2010-11-07'],
  'America/Santiago': ['2027-04-04', '2027-09-05'],
  'America/Havana': ['2027-03-14', '2027-11-07'],
  'Asia/Beirut': ['2027-03-28', '2027-10-31'],
  'Australia/Lord_Howe': ['2027-04-04', '2027-10-03'],
  'Pacific/Chatham': ['2027-04-04', '2027-09-26'],
  'Antarctica/Troll': ['2027-03-28', '2027-10-31'],
  'Pacific/Apia': ['2011-12-30'],
  'Asia/Kolkata': ['2027-03-01'],
  'Asia/Kathmandu': ['2027-03-01'],
}).flatMap(([zone, days]) => days.map((day) => clockAround(zone, Date.parse(day))));

/** The obvious way to know a zone: what its clocks show at every quarter of an hour, for some days each way. */
function clockAround(zone, middle) {
  const ticks = Array.from({ length: (14 * DAY) / QUARTER }, (_, index) => {
    const moment = middle - 7 * DAY + index * QUARTER;
    return { moment, shows: moment + DateTime.fromMillis(moment, { zone }).offset * MINUTE };
  });
  const timeAt = (moment) => ticks.findLast((tick) => tick.moment <= moment).shows + (moment % QUARTER);
  return {
    zone,
    middle,
    timeAt,
    dateAt: (moment) => instantOf(timeAt(moment)).slice(0, 10),
    /** The first moment that shows the time. For a skipped one, when it would have come had nothing changed. */
    momentOf(time) {
      const tick = ticks.find(({ shows }) => shows === time) ?? ticks.findLast(({ shows }) => shows < time);
      return tick.moment + time - tick.shows;
    },
    toString: () => `${zone} around ${instantOf(middle)}`,
  };
}

function availableSlots(rules, { hosts, bookedStarts }, now, window) {
  const search = new SlotSearch(rules, bookedStarts, now, window);
  for (const { id, busy } of hosts) {
    for (const span of busy) search.markBusy(span);
    search.giveRestTo(id);
  }
  return search.slots;
}

const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** Tries every minute that open hours hold, against every rule and every busy time. */
function obviousSlots({ clock, rules, commitments, now, window }) {
  const [duration, buffer] = [rules.slotDurationMinutes * MINUTE, rules.bufferMinutes * MINUTE];
  const step = (rules.slotStepMinutes ?? rules.slotDurationMinutes) * MINUTE;
  const starts = new Set();
  for (let day = clock.middle - 5 * DAY; day <= clock.middle + 4 * DAY; day += DAY) {
    const { weekdayLong } = DateTime.fromMillis(day, { zone: 'UTC', locale: 'en' });
    const at = (midnight, time) => clock.momentOf(Date.parse(`${instantOf(midnight).slice(0, 10)}T${time}Z`));
    const overrideOf = (midnight) => rules.dateOverrides.find(({ date }) => Date.parse(date) === midnight);
    const weekly = rules.availability.filter(({ weekday }) => weekday === weekdayLong.toUpperCase());
    for (const { start, end } of overrideOf(day)?.hours ?? weekly) {
      const opens = at(day, start);
      const closes = end > start ? at(day, end) : at(day + DAY, overrideOf(day + DAY) ? '00:00' : end);
      for (let minute = opens; minute < closes; minute += MINUTE)
        if ((minute - opens) % step === 0 && minute + duration <= closes) starts.add(minute);
    }
  }
  const bookedOnDayOf = (start) =>
    commitments.bookedStarts.filter((at) => clock.dateAt(at) === clock.dateAt(start));
  return [...starts]
    .sort((a, b) => a - b)
    .filter((start) => start >= window.start && start < window.end)
    .filter(
      (start) =>
        start - now >= rules.minimumNoticeMinutes * MINUTE && start - now < rules.maxAdvanceDays * DAY,
    )
    .filter((start) => !rules.maxPerDay || bookedOnDayOf(start).length < rules.maxPerDay)
    .flatMap((start) => {
      const needed = { start: start - buffer, end: start + duration + buffer };
      const host = commitments.hosts.find(({ busy }) => !busy.some((span) => overlap(span, needed)));
      return host ? [{ start, end: start + duration, hostId: host.id }] : [];
    });
}

const quarters = (min, max) =>
  fc.integer({ min: min / QUARTER, max: max / QUARTER }).map((count) => count * QUARTER);

// Clocks change at night, so half of all times are drawn from then.
const timeOfDay = fc.oneof(quarters(0, 4 * HOUR), quarters(0, DAY - QUARTER));
const clockTime = timeOfDay.map((ms) => instantOf(ms).slice(11, 16));

const scenario = fc.constantFrom(...CHANGES).chain((clock) => {
  const moment = quarters(-3 * DAY, 3 * DAY).map((ms) => clock.middle + ms);
  const span = fc
    .tuple(moment, quarters(QUARTER, 9 * HOUR))
    .map(([start, ms]) => ({ start, end: start + ms }));
  const weekday = fc.oneof(fc.constantFrom(...WEEKDAYS), fc.constantFrom('SATURDAY', 'SUNDAY'));
  return fc
    .record({
      rules: fc.record({
        timezone: fc.constant(clock.zone),
        availability: fc.array(fc.record({ weekday, start: clockTime, end: clockTime }), { minLength: 3 }),
        dateOverrides: fc.uniqueArray(
          fc.record({
            date: moment.map((ms) => instantOf(ms).slice(0, 10)),
            hours: fc.array(fc.record({ start: clockTime, end: clockTime }), { maxLength: 2 }),
          }),
          { maxLength: 3, selector: ({ date }) => date },
        ),
        slotDurationMinutes: fc.constantFrom(20, 30, 45, 60, 150),
        slotStepMinutes: fc.constantFrom(null, 15, 25, 90),
        bufferMinutes: fc.constantFrom(0, 0, 10, 60),
        minimumNoticeMinutes: fc.constantFrom(0, 0, 45, 1440),
        maxAdvanceDays: fc.constantFrom(2, 365, 365),
        maxPerDay: fc.constantFrom(null, null, 1, 3),
      }),
      busy: fc.array(fc.array(span, { maxLength: 8 }), { minLength: 1, maxLength: 3 }),
      bookedStarts: fc.array(moment, { maxLength: 4 }),
      now: fc.integer({ min: -72 * 60, max: 0 }).map((minutes) => clock.middle + minutes * MINUTE),
    })
    .map(({ rules, busy, bookedStarts, now }) => ({
      clock,
      rules,
      now,
      commitments: {
        hosts: busy.map((spans, index) => ({ id: `host ${index}`, busy: spans })),
        bookedStarts,
      },
      window: { start: now, end: clock.middle + 2 * DAY },
    }));
});

const check = (numRuns, property) => fc.assert(property, { seed: 6, numRuns });

test('the slots are those that a slow and obvious search finds', () => {
  let compared = 0;
  check(
    250,
    fc.property(scenario, (given) => {
      const slots = availableSlots(given.rules, given.commitments, given.now, given.window);
      expect(JSON.stringify(slots)).toBe(JSON.stringify(obviousSlots(given)));
      compared += slots.length;
    }),
  );
  expect(compared).toBeGreaterThan(3000);
});

test('every offered slot can be booked, and no two holds of a host overlap', () => {
  let booked = 0;
  check(
    80,
    fc.property(
      scenario,
      fc.array(fc.nat(), { minLength: 8 }),
      ({ rules, commitments, now, window }, picks) => {
        const { hosts, bookedStarts } = structuredClone(commitments);
        const slotsIn = (span) => availableSlots(rules, { hosts, bookedStarts }, now, span);
        const claim = ({ start }) => slotsIn({ start, end: start + 1 });
        expect(JSON.stringify(slotsIn(window).flatMap(claim))).toBe(JSON.stringify(slotsIn(window)));

        for (const pick of picks) {
          const offered = slotsIn(window);
          if (offered.length === 0) return;
          const [slot] = claim(offered[pick % offered.length]);
          const { busy } = hosts.find(({ id }) => id === slot.hostId);
          expect(busy.filter((held) => overlap(held, slot))).toEqual([]);
          busy.push(slot);
          bookedStarts.push(slot.start);
          booked++;
        }
      },
    ),
  );
  expect(booked).toBeGreaterThan(250);
});

test("a series' occurrences in a window are those found by counting from its start", () => {
  const series = fc.record({
    clock: fc.constantFrom(...CHANGES),
    time: timeOfDay,
    duration: quarters(QUARTER, DAY),
    days: fc.integer({ min: 1, max: 3 }),
    from: quarters(-6 * DAY, 2 * DAY),
    length: quarters(QUARTER, 2 * DAY),
  });
  check(
    500,
    fc.property(series, ({ clock, time, duration, days, from, length }) => {
      const first = clock.middle - 5 * DAY + time;
      const all = Array.from({ length: Math.ceil(10 / days) + 1 }, (_, index) => first + index * days * DAY)
        .map(clock.momentOf)
        .map((start) => ({ start, end: start + duration }));
      const [start, end] = [all[0].start, all[0].end].map(instantOf);
      const event = {
        start,
        end,
        timezone: clock.zone,
        repeatIntervalDays: days,
        lastEnd: FOREVER,
        exceptions: [],
      };
      const window = { start: clock.middle + from, end: clock.middle + from + length };
      expect(occurrencesOf(event, window)).toMatchObject(all.filter((span) => overlap(span, window)));
    }),
  );
});
