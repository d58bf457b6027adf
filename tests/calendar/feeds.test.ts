import { DAY, SECOND } from '../../src/platform/clock';
import { TestService, useService } from '../support/service';
import { race } from '../support/waiting';
import { agenda, instantOf, monday, newEvent, newLink, parseCalendar } from './support';

const service = useService();

let guild, feed;
beforeEach(async () => {
  guild = await service.guild();
  feed = await guild.owner.ok.get(`${guild.path}/calendar-feed`);
});

const poll = (etag, url = feed.url) =>
  service.anonymous.get(url, undefined, etag && { 'if-none-match': etag });

async function read(url = feed.url) {
  const text = await service.anonymous.ok.get(url);
  return { text, ...parseCalendar(text) };
}

function expand(event, before) {
  const spans = [];
  const starts = event.iterator();
  for (let next = starts.next(); next && instantOf(next) < before; next = starts.next()) {
    const { startDate, endDate } = event.getOccurrenceDetails(next);
    spans.push({ start: instantOf(startDate), end: instantOf(endDate) });
  }
  return spans;
}

test('a feed is the same bytes until an event is renamed or deleted', async () => {
  const event = await newEvent(guild);
  const first = await poll();
  const etag = first.headers.get('etag');
  expect(first.headers.get('content-type')).toBe('text/calendar; charset=utf-8');
  expect(first.body).toMatch(/\r\nEND:VCALENDAR\r\n$/);

  await service.travel(2 * SECOND);
  // A change that does not show in the feed makes the server write it afresh.
  await guild.owner.ok.put(guild.path, { name: `${guild.name}\u0007` });
  expect((await poll()).body).toBe(first.body);
  for (const sent of [etag, `W/${etag}`, `"other", ${etag}`, '*']) {
    const answer = await poll(sent);
    expect([answer.status, answer.body, answer.headers.get('etag')]).toEqual([304, '', etag]);
  }

  await guild.owner.ok.put(`${guild.path}/events/${event.id}`, { ...event, title: 'Renamed' });
  const renamed = await poll(etag);
  expect(parseCalendar(renamed.body).events).toMatchObject([
    { uid: event.id, summary: 'Renamed', sequence: 1 },
  ]);
  await guild.owner.ok.delete(`${guild.path}/events/${event.id}`);
  const emptied = await poll(renamed.headers.get('etag'));
  expect([emptied.status, parseCalendar(emptied.body).events]).toEqual([200, []]);
});

test('every TZID has a VTIMEZONE, and no value in UTC has a TZID', async () => {
  for (const timezone of ['Europe/Paris', 'Asia/Calcutta', 'us/eastern', 'UTC'])
    await newEvent(guild, { timezone, repeat_interval_days: 7, repeat_until: '2027-06-30' });
  await newEvent(guild, { timezone: 'Asia/Tokyo' });
  const { text, calendar, events } = await read();
  const described = calendar
    .getAllSubcomponents('vtimezone')
    .map((zone) => zone.getFirstPropertyValue('tzid'));
  expect(described).toEqual(['Europe/Paris', 'Asia/Kolkata', 'America/New_York']);
  expect([...new Set(text.match(/(?<=;TZID=)[^:]+/g))]).toEqual(described);
  expect(text).not.toMatch(/;TZID=.*Z\r\n/);
  expect(text.match(/(DTSTAMP:|UNTIL=)\d{8}T\d{6}Z/g)).toHaveLength(5 + 4);
  expect(events.map(({ startDate }) => instantOf(startDate))).toEqual(Array(5).fill(monday('10:00')));
});

test.each([
  ['Europe/Paris', 7, '2027-11-08'],
  ['America/New_York', 1, '2027-03-20'],
  ['Australia/Lord_Howe', 3, null],
  ['America/Santiago', 10, null],
  ['Pacific/Chatham', 14, '2027-10-11T09:30'],
])('a series in %s expands to what the range query returns', async (timezone, days, until) => {
  const series = { timezone, repeat_interval_days: days, repeat_until: until };
  await newEvent(guild, { start: '2027-03-01 09:30', end: '2027-03-01 10:15', ...series });
  const queried = await agenda(guild, '2027-01-01', '2028-01-01T00:00Z');
  expect(new Set(queried.map(({ start }) => start.slice(11))).size).toBe(2);
  expect(expand((await read()).events[0], '2028')).toEqual(queried.map(({ start, end }) => ({ start, end })));
});

test.each([
  ['America/Vancouver', '2026-01-05'],
  ['Africa/Casablanca', '2026-01-05'],
  ['Africa/Cairo', '2027-01-04'],
  ['Asia/Gaza', '2027-01-04'],
  ['America/Mexico_City', '2021-01-04'],
])('the feed and the API agree on %s from %s, whose rules have changed lately', async (timezone, day) => {
  await newEvent(guild, { start: `${day} 09:30`, end: `${day} 10:15`, timezone, repeat_interval_days: 7 });
  const expanded = expand((await read()).events[0], '2028');
  for (const year of [Number(day.slice(0, 4)), 2027]) {
    const queried = await agenda(guild, `${year}-01-01`, `${year}-12-31`);
    expect(expanded.filter(({ start }) => start.startsWith(year))).toEqual(
      queried.map(({ start, end }) => ({ start, end })),
    );
  }
});

test('a zone whose rules hold has them as RRULEs, which Outlook needs', async () => {
  await newEvent(guild, { timezone: 'Europe/Berlin', repeat_interval_days: 7 });
  expect((await read()).text).toContain('RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU');
});

test('zone data from before last year gets a warning with the remedy at the start', async () => {
  const later = new TestService();
  later.clock.time = Date.UTC(Number.parseInt(process.versions.tz) + 2, 0, 2);
  await later.start();
  await later.stop();
  expect(later.logs).toContainEqual(
    expect.objectContaining({
      level: 'warn',
      msg: expect.stringMatching(`${process.versions.tz}.*Update Node`),
    }),
  );
});

test('a deadline that is a date is an all-day entry, and one with a time is a moment', async () => {
  await guild.owner.ok.put(guild.path, { timezone: 'America/Los_Angeles' });
  const assigned_user_ids = [guild.owner.id];
  await guild.newTask({ assigned_user_ids, deadline: '2027-03-01' });
  await guild.newTask({ assigned_user_ids, deadline: monday('12:00') });
  const { text, events } = await read();
  expect(text).toContain('DTSTART;VALUE=DATE:20270301\r\nDTEND;VALUE=DATE:20270302\r\n');
  expect([events[0].startDate, events[0].endDate].map(instantOf)).toEqual([monday('12:00'), monday('12:00')]);
});

test("users' text stays text, folded without splitting a character", async () => {
  const [tricky, emoji] = ['a;b,c\r\nX-TEST:1', '😀'.repeat(40)];
  await guild.owner.ok.put(guild.path, { name: tricky });
  await newEvent(guild, { title: tricky, location: `${tricky}\\\u001b` });
  await newEvent(guild, { title: emoji });
  const { text, events } = await read();
  expect(events.map(({ summary }) => summary)).toEqual(['a;b,c\nX-TEST:1', emoji]);
  expect(events[0].location).toBe('a;b,c\nX-TEST:1\\');
  expect(text.match(/^SUMMARY/gm)).toHaveLength(2);
  expect(text).not.toMatch(/^X-TEST|\uFFFD/m);
  expect(Math.max(...text.split('\r\n').map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
});

test('a feed holds what its member may see now, and shows them busy only once they accept', async () => {
  const member = await guild.member();
  const { url } = await member.ok.get(`${guild.path}/calendar-feed`);
  const event = await newEvent(guild, { title: 'Shared', invitees: [member.id] });
  await newEvent(guild, { title: 'Private' });
  await guild.newTask({ assigned_user_ids: [member.id], deadline: '2027-03-01' });
  const entries = async () =>
    (await read(url)).events.map(({ summary, component }) => [
      summary,
      component.getFirstPropertyValue('transp'),
    ]);

  expect(await entries()).toEqual([
    ['Shared', 'TRANSPARENT'],
    ['Task', 'TRANSPARENT'],
  ]);
  await member.ok.put(`${guild.path}/events/${event.id}`, { ...event, accepted: true });
  await guild.close();
  expect(await entries()).toEqual([['Shared', null]]);
});

test('a feed reaches two years back, and keeps an older series that goes on', async () => {
  const ago = (days) => new Date(Date.parse(service.now) - days * DAY).toISOString();
  await newEvent(guild, { title: 'Series', start: ago(2001), end: ago(2000), repeat_interval_days: 7 });
  await newEvent(guild, { title: 'Old', start: ago(741), end: ago(740) });
  await newEvent(guild, { title: 'Recent', start: ago(721), end: ago(720) });
  expect((await read()).events.map(({ summary }) => summary)).toEqual(['Series', 'Recent']);
});

test('a member has one key, which ends when they renew it, are disabled or leave', async () => {
  const member = await guild.member();
  const path = `${guild.path}/calendar-feed`;
  const [first, ...others] = await race(4, () => member.ok.get(path));
  expect(others).toEqual([first, first, first]);
  expect((await poll(undefined, `${first.url}.ics`)).status).toBe(200);

  const { url } = await member.ok.post(`${path}/regenerate`);
  expect(await poll(undefined, first.url)).toBeRefused('NOT_FOUND');
  await service.operator.ok.put(`/users/${member.id}`, { disabled: true });
  expect(await poll(undefined, url)).toBeRefused('NOT_FOUND');
  await service.operator.ok.put(`/users/${member.id}`, { disabled: false });
  expect((await poll(undefined, url)).status).toBe(200);

  await guild.owner.ok.delete(`${guild.path}/members/${member.id}`);
  await service.operator.ok.put(`${guild.path}/members/${member.id}`, {});
  expect(await poll(undefined, url)).toBeRefused('NOT_FOUND');
  expect(JSON.stringify(service.logs)).not.toContain(first.calendarKey);
});

test('the address goes to no credential that it would exceed or outlast', async () => {
  const path = `${guild.path}/calendar-feed`;
  const keyOf = async (terms) =>
    guild.owner.with(await guild.owner.ok.post('/apikeys', { name: 'Key', ...terms }));
  for (const client of [await keyOf({ scopes: ['write'] }), await keyOf({ expires_at: '2099-01-01' })]) {
    expect(await client.get(path)).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await client.post(`${path}/regenerate`)).toBeRefused('INSUFFICIENT_SCOPE');
  }
  expect(await (await keyOf({ scopes: ['read'], guild_id: guild.id })).ok.get(path)).toEqual(feed);
});

test("a booking link's key opens no feed, and a feed's key no booking page", async () => {
  const link = await newLink(guild);
  expect(await service.anonymous.get(`/calendar/${link.calendarKey}`)).toBeRefused('NOT_FOUND');
  expect(await service.anonymous.get(`/calendar/booking/${feed.calendarKey}`)).toBeRefused('NOT_FOUND');
});
