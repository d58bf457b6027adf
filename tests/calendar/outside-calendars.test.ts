import { gzipSync } from 'node:zlib';
import { DAY, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { until } from '../support/waiting';
import { busyEvent, ics, useFeedServer, vevent } from './feed-server';
import { monday, newAddress, newLink, startAfresh, statusesOf } from './support';

const [feeds, unlisted] = [useFeedServer(), useFeedServer()];
const service = useService(() => ({ env: { WEBHOOK_ALLOWED_HOSTS: feeds.host } }));

let guild, host, address, calendars;
beforeEach(async () => {
  await service.sql('delete from outside_calendars');
  await startAfresh(service);
  guild = await service.guild();
  host = await guild.member({ email: (address = newAddress()) });
  calendars = `${guild.path}/outside-calendars`;
});

const meetingAt = (start, end, ...lines) => busyEvent(monday(start), monday(end), ...lines);
const add = (content, fields) => host.post(calendars, { url: feeds.publish(content).url, ...fields });
const busyOf = async ({ id }, start = '2027-03-01', end = start) =>
  (await host.ok.get(`${calendars}/${id}/busy?${new URLSearchParams({ start, end })}`)).busy;
const listed = async () => (await host.ok.get(calendars)).outside_calendars;

async function published(content) {
  const feed = feeds.publish(content);
  return { feed, calendar: await host.ok.post(calendars, { url: feed.url, name: 'Work' }) };
}

test('its busy times are merged, block slots in every guild, and go with it; only times are kept', async () => {
  const stream = await host.watch(guild);
  const { feed, calendar } = await published(
    `\uFEFF${ics(meetingAt('09:00', '10:30', 'SUMMARY:Dentist'), meetingAt('10:00', '11:00'), meetingAt('13:00', '17:00'))}`,
  );
  expect(await listed()).toEqual([
    { id: calendar.id, name: 'Work', host: '127.0.0.1', read_at: service.now },
  ]);
  expect(await busyOf(calendar, monday('09:30'), monday('14:00'))).toEqual([
    { start: monday('09:30'), end: monday('11:00') },
    { start: monday('13:00'), end: monday('14:00') },
  ]);

  const other = await service.guild();
  await service.operator.ok.put(`${other.path}/members/${host.id}`, {});
  const link = await newLink(other, {}, host);
  expect(await link.starts()).toEqual([monday('11:00'), monday('12:00')]);
  expect(await link.request(monday('10:00'))).toBeRefused('SLOT_UNAVAILABLE');

  expect(JSON.stringify(await service.sql('select * from outside_copies'))).not.toContain('Dentist');
  const told = [await stream.received(1), await service.sql('select * from changes'), service.logs];
  expect(JSON.stringify(told)).toContain('outside_calendar.created');
  expect(JSON.stringify(told)).not.toContain(feed.secret);

  await host.ok.delete(`${calendars}/${calendar.id}`);
  expect(await link.starts()).toHaveLength(8);
  expect(await service.sql('select from outside_copies')).toEqual([]);
});

test("it is its owner's alone, even for the guild's owner", async () => {
  const { calendar } = await published(ics());
  const path = `${calendars}/${calendar.id}`;
  expect((await guild.owner.ok.get(calendars)).outside_calendars).toEqual([]);
  expect(await guild.owner.get(`${path}/busy?start=2027-03-01&end=2027-03-02`)).toBeRefused('NOT_FOUND');
  expect(await guild.owner.delete(path)).toBeRefused('NOT_FOUND');
});

test('rules answer for any range of a year or less, and for a booking years ahead', async () => {
  const { calendar } = await published(ics(meetingAt('09:00', '10:00', 'RRULE:FREQ=YEARLY')));
  expect(await busyOf(calendar, '2032-01-01', '2032-12-31')).toEqual([
    { start: '2032-03-01T09:00:00.000Z', end: '2032-03-01T10:00:00.000Z' },
  ]);
  const link = await newLink(guild, { max_advance_days: 3650 }, host);
  expect(await link.request('2032-03-01T09:00:00Z')).toBeRefused('SLOT_UNAVAILABLE');
  await link.book('2032-03-01T10:00:00Z');

  for (const end of ['2028-06-01', '2027-02-01', 'soon'])
    expect(await host.get(`${calendars}/${calendar.id}/busy?start=2027-03-01&end=${end}`)).toBeRefused(
      'VALIDATION_FAILED',
      'end',
    );
});

test('it is read every 15 minutes, and before a booking or a move if older than a minute', async () => {
  const { feed, calendar } = await published(ics());
  const link = await newLink(guild, {}, host);
  const booking = await link.book(monday('09:00'));
  expect(feed.reads).toBe(1);

  feed.content = ics(meetingAt('10:00', '11:00'));
  await service.travel(2 * MINUTE);
  const racing = await Promise.all([link.request(monday('10:00')), link.request(monday('10:00'))]);
  expect([statusesOf(racing), feed.reads]).toEqual([[409, 409], 2]);

  feed.content = ics(meetingAt('11:00', '12:00'));
  await service.travel(2 * MINUTE);
  expect(await booking.reschedule(monday('11:00'))).toBeRefused('SLOT_UNAVAILABLE');

  feed.content = ics();
  await service.travel(14 * MINUTE);
  expect(await busyOf(calendar)).toHaveLength(1);
  await service.travel(MINUTE);
  expect(await busyOf(calendar)).toEqual([]);
});

test('one that fails keeps its last copy, and its owner is told once', async () => {
  const content = ics(meetingAt('09:00', '10:00'));
  const { feed, calendar } = await published(content);
  feed.content = (response) => response.writeHead(403).end();
  await service.travel(15 * MINUTE);
  await service.travel(DAY);

  const problem = 'The calendar could not be fetched: its server answered 403.';
  expect(await listed()).toEqual([{ ...calendar, problem }]);
  expect(await busyOf(calendar)).toHaveLength(1);
  const mails = await service.mailTo(address);
  expect(mails.map(({ subject }) => subject)).toEqual(['Your calendar "Work" could not be read']);
  expect(mails[0].text).toContain(problem);
  expect(mails[0].text).not.toContain(feed.secret);

  feed.content = content;
  await service.travel(15 * MINUTE);
  expect(await listed()).toEqual([{ ...calendar, read_at: service.now }]);
});

test('a redirect and a compressed answer are followed', async () => {
  const packed = feeds.publish((response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(ics(meetingAt('09:00', '10:00')))),
  );
  const { calendar } = await published((response) => response.writeHead(302, { location: packed.url }).end());
  expect(await busyOf(calendar)).toHaveLength(1);
});

test('a private address is not reached directly, by name, by webcal or by a redirect', async () => {
  let connections = 0;
  unlisted.server.on('connection', () => connections++);
  const { url } = unlisted.publish();
  const redirect = feeds.publish((response) => response.writeHead(302, { location: url }).end());
  for (const given of [
    url,
    url.replace('http:', 'webcal:'),
    url.replace('http://127.0.0.1', 'webcal://localhost'),
    redirect.url,
  ]) {
    const answer = await host.post(calendars, { url: given });
    expect(answer).toBeRefused('VALIDATION_FAILED', 'url');
    expect(answer.body.message).toMatch(/private address/);
  }
  expect(await host.post(calendars, { url: 'my calendar' })).toBeRefused('VALIDATION_FAILED', 'url');
  expect(connections).toBe(0);
});

function endlessly(response) {
  const more = () => response.write(Buffer.alloc(1 << 20, 'X-FILL:a\r\n'));
  response.on('drain', more).write('BEGIN:VCALENDAR\r\n');
  more();
}

const everyOf = (count) => Array.from({ length: count }, (_, index) => index).join();

test.each([
  ['endless', endlessly, 'is larger than 20 MB'],
  [
    'huge once unpacked',
    (response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(21 << 20))),
    'is larger than 20 MB',
  ],
  [
    'a redirect to itself',
    (response, { url }) => response.writeHead(302, { location: url }).end(),
    'redirects more than 5 times',
  ],
  ['a page', '<!doctype html><title>Sign in</title>', 'is not a calendar file'],
  ['cut short', ics(meetingAt('09:00', '10:00')).replace('END:VCALENDAR', ''), 'is cut short'],
  ['undated', ics(vevent('DTSTART:tomorrow')), 'date cannot be read'],
  ['repeating every second', ics(meetingAt('09:00', '10:00', 'RRULE:FREQ=SECONDLY')), 'repeats every second'],
  [
    'repeating every second by its days',
    ics(
      meetingAt(
        '09:00',
        '10:00',
        `RRULE:FREQ=DAILY;BYHOUR=${everyOf(24)};BYMINUTE=${everyOf(60)};BYSECOND=${everyOf(60)}`,
      ),
    ),
    'repeats too often',
  ],
])('a feed that is %s is refused with the reason', async (_, content, reason) => {
  const answer = await add(content);
  expect(answer).toBeRefused('VALIDATION_FAILED', 'url');
  expect(answer.body.message).toContain(reason);
  expect(await listed()).toEqual([]);
});

test("a feed that never ends its answer holds up neither the guild's writes nor a booking", async () => {
  const hang = (response) => response.write('BEGIN:VCALENDAR\r\n');
  const { feed } = await published(ics(meetingAt('09:00', '10:00')));
  await service.travel(2 * MINUTE);
  feed.content = hang;
  const slow = feeds.publish(hang);
  const adding = host.post(calendars, { url: slow.url });
  await until(() => slow.reads > 0);

  const link = await newLink(guild, {}, host);
  const answers = await Promise.all([link.request(monday('09:00')), link.request(monday('10:00'))]);
  expect(answers.map(({ status }) => status)).toEqual([409, 200]);
  expect((await adding).body.message).toContain('did not arrive within 10 seconds');
  await until(async () => (await listed())[0].problem);
}, 30_000);

test('an address is added once, in a race too, and a repeat under its key needs no feed', async () => {
  const feed = feeds.publish();
  const post = (key) => host.post(calendars, { url: feed.url }, { 'Idempotency-Key': key });
  const answers = await Promise.all([post('a'), post('b')]);
  const won = answers.findIndex(({ status }) => status === 200);
  expect(answers[1 - won]).toBeRefused('NAME_TAKEN', 'url');
  feed.content = 'gone';
  expect((await post('ab'[won])).body).toEqual(answers[won].body);
  expect(JSON.stringify(await service.sql('select * from idempotency_keys'))).not.toContain(feed.secret);
});

test('a member has ten at most, and they go when the member does', async () => {
  await Promise.all(Array.from({ length: 10 }, () => published(ics())));
  expect(await add(ics())).toBeRefused('QUOTA_EXCEEDED');
  await guild.owner.ok.delete(`${guild.path}/members/${host.id}`);
  expect(await service.sql('select from outside_copies')).toEqual([]);
});
