import { useService } from '../support/service';
import { race } from '../support/waiting';
import { agenda, monday, newEvent, newLink } from './support';

const service = useService();

let guild, invitee;
beforeEach(async () => {
  guild = await service.guild();
  invitee = await guild.member();
});

const pathOf = ({ id }) => `${guild.path}/events/${id}`;
const put = (entry, changes, by = guild.owner) => by.put(pathOf(entry), { ...entry, ...changes });
const remove = (entry, scope, by = guild.owner) =>
  by.delete(`${pathOf(entry)}?occurrence_start=${entry.occurrence_start}&scope=${scope}`);
const year = (by?) => agenda(guild, '2027-01-01', '2027-12-31', by);
const starts = async () => (await year()).map(({ start }) => start.slice(5, 16));
const at = (day, hour) => ({ start: `2027-${day}T${hour}:00Z`, end: `2027-${day}T${hour}:45Z` });

/** The Mondays from 1 to 22 March, which the invitee has accepted. */
async function fourMondays(repeat: object = { rrule: 'FREQ=WEEKLY;BYDAY=MO;COUNT=4' }) {
  await put(await newEvent(guild, { invitees: [invitee.id], ...repeat }), { accepted: true }, invitee);
  return year();
}

const WAYS_TO_END = [
  { rrule: 'FREQ=WEEKLY;BYDAY=MO;COUNT=4' },
  { rrule: 'FREQ=WEEKLY;UNTIL=20270322T100000Z' },
  { repeat_interval_days: 7, repeat_until: '2027-03-22' },
];

describe('an all-day event', () => {
  const timezone = 'America/New_York';

  test('includes its last day, and can be sent back', async () => {
    const fields = { all_day: true, start: '2027-03-08', end: '2027-03-14', timezone, description: 'Away' };
    const leave = await newEvent(guild, fields);
    expect(leave).toMatchObject({
      all_day: true,
      description: 'Away',
      start: '2027-03-08T05:00:00.000Z',
      end: '2027-03-15T04:00:00.000Z',
      start_date: '2027-03-08',
      end_date: '2027-03-14',
    });
    expect((await put(leave, {})).body).toEqual(leave);
    expect((await put(leave, { timezone: 'Asia/Tokyo' })).body).toMatchObject({
      start: '2027-03-07T15:00:00.000Z',
      end_date: '2027-03-14',
    });
    const timed = (await put(leave, { all_day: undefined, ...at('03-08', 10) })).body;
    expect([timed.all_day, timed.start_date]).toEqual([false, undefined]);
  });

  test('is what two equal dates make, while two others are midnights', async () => {
    const [start, end] = ['2027-03-01', '2027-03-02'];
    expect(await newEvent(guild, { start, end: start })).toMatchObject({ all_day: true, end_date: start });
    expect(await newEvent(guild, { start, end })).toMatchObject({
      all_day: false,
      end: `${end}T00:00:00.000Z`,
    });
  });

  test.each([
    { all_day: true, end: '2027-03-07' },
    { all_day: false, end: '2027-03-08' },
  ])('ends at midnight on a day of 23 or 25 hours, given as %j', async (fields) => {
    await newEvent(guild, { start: '2027-03-07', timezone, repeat_interval_days: 7, ...fields });
    const ends = (await year()).map(({ end }) => end);
    expect(ends).toEqual(expect.arrayContaining(['2027-03-15T04:00:00.000Z', '2027-11-08T05:00:00.000Z']));
  });

  test('leaves no slot on any of its days', async () => {
    const link = await newLink(guild);
    await newEvent(guild, { all_day: true, start: '2027-03-01', end: '2027-03-04' });
    expect((await link.starts('2027-03'))[0]).toMatch('2027-03-05');
  });
});

describe('a rule', () => {
  // Most are the examples of RFC 5545.
  test.each([
    ['FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=MO', '1997-08-05 1997-08-10 1997-08-19 1997-08-24'],
    ['FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=SU', '1997-08-05 1997-08-17 1997-08-19 1997-08-31'],
    ['FREQ=MONTHLY;COUNT=3;BYDAY=-2MO', '1997-09-22 1997-10-20 1997-11-17'],
    ['FREQ=MONTHLY;COUNT=3;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-2', '1997-09-29 1997-10-30 1997-11-27'],
    ['FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13', '1998-02-13 1998-03-13 1998-11-13'],
    ['FREQ=YEARLY;BYDAY=20MO', '1997-05-19 1998-05-18'],
    ['FREQ=YEARLY;BYWEEKNO=20;BYDAY=MO', '1997-05-12 1998-05-11'],
    ['FREQ=YEARLY;INTERVAL=3;BYYEARDAY=1,100,200', '1997-01-01 1997-04-10 1997-07-19'],
    ['rrule:freq=monthly;until=19970531', '1997-01-31 1997-03-31 1997-05-31'],
  ])('%s gives %s', async (rrule, dates) => {
    const first = dates.slice(0, 10);
    const event = await newEvent(guild, { start: `${first} 09:00`, end: `${first} 10:00`, rrule });
    expect(event.repeated).toBe(true);
    const entries = await agenda(guild, '1997-01-01', '1998-12-31');
    expect(entries.map(({ start }) => start.slice(0, 10)).join(' ')).toBe(dates);
  });

  test('is read eight thousand years after its start', async () => {
    await newEvent(guild, { start: '1004-02-29', end: '1004-02-29', rrule: 'FREQ=YEARLY' });
    expect(await agenda(guild, '9003-01-01', '9004-12-31')).toMatchObject([{ start_date: '9004-02-29' }]);
  });

  test.each([
    { repeat_interval_days: 7, repeat_until: '2027-02-20' },
    { rrule: 'FREQ=WEEKLY;UNTIL=20270220' },
  ])("%j ends with that date in the event's zone", async (repeat) => {
    const times = { start: '2027-02-06 19:30', end: '2027-02-06 21:00', timezone: 'America/New_York' };
    await newEvent(guild, { ...times, ...repeat });
    expect(await year()).toHaveLength(3);
  });

  test('takes the place of an interval, and gives way to one', async () => {
    const ruled = (await put(await newEvent(guild, { repeat_interval_days: 7 }), { rrule: 'FREQ=MONTHLY' }))
      .body;
    expect([ruled.repeatIntervalDays, (await year()).length]).toEqual([undefined, 10]);
    expect((await put(ruled, { repeat_interval_days: 200 })).body.rrule).toBeUndefined();
    expect(await year()).toHaveLength(2);
  });

  test("is refused on a booking's event, as whole days are", async () => {
    const { eventPath } = await (await newLink(guild)).book(monday('10:00'));
    const event = await guild.owner.ok.get(eventPath);
    expect(await put(event, { rrule: 'FREQ=DAILY' })).toBeRefused('VALIDATION_FAILED', 'rrule');
    const day = { start: '2027-03-01', end: '2027-03-01' };
    expect(await put(event, day)).toBeRefused('VALIDATION_FAILED', 'all_day');
  });
});

describe('an occurrence that is sent back', () => {
  test.each([{}, { occurrence_start: undefined }])(
    'moves nothing, and keeps the answers (%j)',
    async (sent) => {
      const before = await fourMondays();
      await put(before[2], { location: 'Room 2', ...sent });
      expect(await year()).toEqual(before.map((entry) => ({ ...entry, location: 'Room 2' })));
    },
  );

  test('changes alone with `this`, is still named by where it was, and can be put back', async () => {
    const before = await fourMondays();
    await put(before[2], { scope: 'this', title: 'Early', ...at('02-10', 14) });
    const [moved] = await agenda(guild, '2027-02-10', '2027-02-10', invitee);
    expect(moved).toMatchObject({ title: 'Early', occurrence_start: before[2].start });
    await put(moved, { description: 'For all' });
    await put((await year())[0], { scope: 'this', ...at('06-01', 14) });
    expect(await starts()).toEqual(['03-01T10:00', '03-08T10:00', '03-22T10:00', '06-01T14:00']);
    expect(await agenda(guild, '2027-06-01', '2027-06-01')).toMatchObject([{ title: 'Early' }]);

    await put(before[2], { scope: 'this', description: 'For all' });
    expect(await year()).toEqual(before.map((entry) => ({ ...entry, description: 'For all' })));
  });

  test.each(WAYS_TO_END)('takes the series along with `all`, and its cancellations: %j', async (repeat) => {
    const [, second, third] = await fourMondays(repeat);
    await remove(second, 'this');
    await put(third, at('03-16', 15));
    expect(await starts()).toEqual(['03-02T15:00', '03-16T15:00', '03-23T15:00']);
    expect((await year())[0].accepted).toEqual([]);
  });

  test.each(WAYS_TO_END)('begins a new series with `following`: %j', async (repeat) => {
    const [first, , third] = await fourMondays(repeat);
    const rest = (await put(third, { scope: 'following', ...at('03-16', 15) })).body;
    expect(await starts()).toEqual(['03-01T10:00', '03-08T10:00', '03-16T15:00', '03-23T15:00']);
    expect((await year()).map(({ id, accepted }) => [id, accepted.length])).toEqual([
      ...Array(2).fill([first.id, 1]),
      ...Array(2).fill([rest.id, 0]),
    ]);
  });

  test('keeps the time of day when the series is split where a clock change skips it', async () => {
    const times = { start: '2027-03-21 02:30', end: '2027-03-21 02:45', timezone: 'Europe/Berlin' };
    await newEvent(guild, { ...times, rrule: 'FREQ=WEEKLY;COUNT=3' });
    const before = await starts();
    expect((await put((await year())[1], { scope: 'following', title: 'Rest' })).status).toBe(200);
    expect(await starts()).toEqual(before);
  });

  test('is split once when two requests race', async () => {
    const [, , third] = await fourMondays();
    const answers = await race(2, () => put(third, { scope: 'following', title: 'Rest' }));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
    expect((await year()).map(({ title }) => title)).toEqual(['Event', 'Event', 'Rest', 'Rest']);
  });

  test('is answered by itself, which decides whether it can be booked', async () => {
    const [, second] = await fourMondays();
    const link = await newLink(guild, {}, invitee);
    const free = async () => (await link.starts('2027-03')).filter((start) => /-(01|08)T10:00/.test(start));
    await put(second, { scope: 'this', accepted: false }, invitee);
    expect((await year()).map(({ declined }) => declined.length)).toEqual([0, 1, 0, 0]);
    expect(await free()).toEqual([second.start]);
    await put(second, { accepted: false }, invitee);
    await put(second, { scope: 'this', accepted: true }, invitee);
    expect(await free()).toEqual([monday('10:00')]);
  });

  test('is refused if it is unknown or cancelled, or would differ in what a series shares', async () => {
    const [first, second] = await fourMondays();
    await remove(second, 'this');
    const before = await year();
    for (const entry of [second, { ...first, occurrence_start: monday('11:00') }]) {
      expect(await put(entry, { title: 'New' })).toBeRefused('VALIDATION_FAILED', 'occurrence_start');
      expect(await remove(entry, 'all')).toBeRefused('VALIDATION_FAILED', 'occurrence_start');
    }
    expect(await guild.owner.delete(`${pathOf(first)}?scope=this`)).toBeRefused(
      'VALIDATION_FAILED',
      'occurrence_start',
    );
    expect(await remove(first, 'some')).toBeRefused('VALIDATION_FAILED', 'scope');
    expect(await put(first, { scope: 'this', invitees: [] })).toBeRefused('VALIDATION_FAILED', 'invitees');
    expect(await put(first, { scope: 'this', title: 'Mine' }, invitee)).toBeRefused('MISSING_PERMISSION');
    expect(await remove(first, 'this', invitee)).toBeRefused('MISSING_PERMISSION');
    expect(await year()).toEqual(before);
  });
});

test('occurrences are deleted by the query string or the body, and the event goes with the last', async () => {
  const [first, second, third] = await fourMondays();
  await remove(third, 'following');
  await guild.owner.request('DELETE', pathOf(first), { occurrence_start: first.start, scope: 'this' });
  expect(await starts()).toEqual(['03-08T10:00']);
  await remove(second, 'this');
  expect(await guild.owner.get(pathOf(first))).toBeRefused('NOT_FOUND');
});

test('invitees are told of a move and of a cancellation, and of a split only if it moves', async () => {
  const account = await guild.member({ email: `${guild.id}@example.com` });
  await newEvent(guild, { invitees: [account.id], rrule: 'FREQ=WEEKLY;COUNT=4' });
  await service.settle();
  const [first, second, third] = await year();
  await put(third, { scope: 'following', location: 'Room 2' });
  await put(second, { scope: 'this', ...at('03-09', 14) });
  await service.settle();
  const kinds = async () =>
    (await account.ok.get(`${guild.path}/notifications`)).notifications.map(
      ({ kind, title }) => `${kind} ${title}`,
    );
  expect(await kinds()).toEqual(['moved Event', 'invited Event']);
  await remove(first, 'all');
  await service.settle();
  expect(await kinds()).toEqual(['cancelled Event']);
  const texts = (await service.mailTo(`${guild.id}@example.com`)).map(({ text }) => text);
  expect(texts).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/moved one occurrence of Event[^]*Starts: Tue 2027-03-09 14:00/),
      expect.stringMatching(/cancelled Event/),
    ]),
  );
});

test('a series that the first release stored reads as it did, and takes exceptions', async () => {
  const sundays = { start: '2027-03-07', end: '2027-03-08', timezone: 'America/New_York' };
  const { id } = await newEvent(guild, { ...sundays, repeat_interval_days: 7, repeat_until: '2027-03-21' });
  await service.sql(
    `update calendar_events set last_start = null, last_end = '2027-03-22T04:00Z' where id = $1`,
    [id],
  );
  const entries = await year();
  expect(entries.map(({ end }) => end.slice(5, 13))).toEqual(['03-08T05', '03-15T05', '03-22T04']);
  await put(entries[0], { scope: 'this', ...at('05-01', 10) });
  expect(await starts()).toEqual(['03-14T05:00', '03-21T04:00', '05-01T10:00']);
});
