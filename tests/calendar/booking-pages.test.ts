import { findBusyTimes } from '../../src/domain/calendar/events/events.sql';
import { DAY } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { bookableMember, monday, newEvent, newLink, statusesOf } from './support';

const service = useService();

let guild;
beforeEach(async () => {
  await service.travel('2027-01-15T12:00:00Z');
  guild = await service.guild();
});

const open = (start, end, ...weekdays) => ({
  availability: weekdays.map((weekday) => ({ weekday, start, end })),
});
const times = (starts) => starts.map((start) => start.slice(11, 16));
const mornings = open('09:00', '13:00', 'monday');

describe('a link', () => {
  test('is refused to a member who has 200, also in a race', async () => {
    const link = { name: 'Call', slot_duration_minutes: 30 };
    const create = (member) => member.post(`/calendar/booking-links/${guild.id}`, link);
    const refused = (await race(202, () => create(guild.owner))).filter(({ status }) => status !== 200);
    expect(refused.map(({ body }) => body.code)).toEqual(['QUOTA_EXCEEDED', 'QUOTA_EXCEEDED']);
    expect((await create(await bookableMember(guild))).status).toBe(200);
  });

  test("starts as weekdays from nine to five in its owner's zone, and returns to that when cleared", async () => {
    await guild.owner.ok.put(`${guild.path}/members/${guild.owner.id}`, { timezone: 'Asia/Tokyo' });
    const { path } = await newLink(guild);
    const [link] = (await guild.owner.ok.get(`/calendar/booking-links/${guild.id}`)).booking_links;
    expect(link).toEqual({
      id: expect.any(String),
      calendarKey: expect.any(String),
      questions: [],
      date_overrides: [],
      url: `${service.url}/book/${link.calendarKey}`,
      name: 'Call',
      slot_duration_minutes: 60,
      timezone: 'Asia/Tokyo',
      ...open('09:00', '17:00', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday'),
      slot_step_minutes: 60,
      buffer_minutes: 0,
      minimum_notice_minutes: 0,
      max_advance_days: 365,
      auto_confirm: false,
      require_email_verification: false,
      host_user_ids: [guild.owner.id],
    });

    const changes = {
      ...open('9:30', '24:00:00', 'Sunday'),
      buffer_minutes: 5,
      max_per_day: 2,
      timezone: 'UTC',
    };
    expect(await guild.owner.ok.put(path, changes)).toEqual({
      ...link,
      ...changes,
      ...open('09:30', '24:00', 'sunday'),
    });
    const cleared = Object.fromEntries(Object.keys(changes).map((field) => [field, null]));
    expect(await guild.owner.ok.put(path, cleared)).toEqual(link);
    const shorter = await guild.owner.ok.put(path, { ...link, slot_duration_minutes: 20 });
    expect(shorter.slot_step_minutes).toBe(20);
  });

  test('refuses settings that make no sense, by field', async () => {
    const { path } = await newLink(guild);
    for (const [changes, field] of [
      [{ slot_duration_minutes: 0 }, 'slot_duration_minutes'],
      [{ slot_step_minutes: -5 }, 'slot_step_minutes'],
      [{ timezone: 'CEST+1' }, 'timezone'],
      [open('9am', '17:00', 'monday'), 'availability.0.start'],
      [open('09:00', '24:30', 'monday'), 'availability.0.end'],
      [open('09:00', '17:00', 'someday'), 'availability.0.weekday'],
    ])
      expect(await guild.owner.put(path, changes)).toBeRefused('VALIDATION_FAILED', field);
  });

  test("is its owner's alone", async () => {
    const { path } = await newLink(guild, {}, await guild.member());
    expect(await guild.owner.ok.get(`/calendar/booking-links/${guild.id}`)).toEqual({ booking_links: [] });
    expect(await guild.owner.put(path, { name: 'Mine' })).toBeRefused('NOT_FOUND');
    expect(await guild.owner.post(`${path}/regenerate`)).toBeRefused('NOT_FOUND');
    expect(await guild.owner.delete(path)).toBeRefused('NOT_FOUND');
  });

  test("streams its changes, like a feed's, to its owner alone and without the keys", async () => {
    const query = `subscription ($guildId: ID!, $after: String) {
      changes(guildId: $guildId, after: $after) { type fields { field to } }
    }`;
    const member = await guild.member();
    const [own, other] = await Promise.all([member, guild.owner].map((user) => user.watch(guild, {}, query)));
    const { path } = await newLink(guild, {}, member);
    await member.ok.post(`${path}/regenerate`);
    await member.ok.delete(path);
    await member.ok.get(`${guild.path}/calendar-feed`);
    await member.ok.post(`${guild.path}/calendar-feed/regenerate`);
    const fields = [{ field: 'calendarKey', to: null }];
    expect(await own.received(5)).toEqual([
      { type: 'booking_link.created', fields: [] },
      { type: 'booking_link.updated', fields },
      { type: 'booking_link.deleted', fields: [] },
      { type: 'calendar_feed.created', fields: [] },
      { type: 'calendar_feed.updated', fields },
    ]);
    await guild.newTask();
    expect(await other.received(1)).toMatchObject([{ type: 'task.created' }]);
  });

  test('answers to its new key only, once that is regenerated', async () => {
    const link = await newLink(guild);
    const { calendarKey } = await guild.owner.ok.post(`${link.path}/regenerate`);
    expect(await service.anonymous.get(link.page)).toBeRefused('NOT_FOUND');
    expect(await link.request(monday('10:00'))).toBeRefused('NOT_FOUND');
    expect((await service.anonymous.get(`/calendar/booking/${calendarKey}`)).status).toBe(200);
  });
});

describe('slots', () => {
  test('follow the wall clock on the day that New York springs forward', async () => {
    await service.travel('2026-03-01T00:00:00Z');
    const link = await newLink(guild, { timezone: 'America/New_York', ...open('13:00', '18:00', 'sunday') });
    expect(times(await link.starts('2026-03-08'))).toEqual(['17:00', '18:00', '19:00', '20:00', '21:00']);
  });

  test('take each day its own offset in one query', async () => {
    await service.travel('2026-10-30T00:00:00Z');
    const link = await newLink(guild, {
      timezone: 'America/New_York',
      ...open('09:00', '10:00', 'friday', 'monday'),
    });
    expect(await link.starts('', { days: 5 })).toEqual([
      '2026-10-30T13:00:00.000Z',
      '2026-11-02T14:00:00.000Z',
    ]);
  });

  test('fall on the half hour for Kolkata', async () => {
    const link = await newLink(guild, { timezone: 'Asia/Kolkata', ...open('09:00', '12:00', 'monday') });
    expect(times(await link.starts())).toEqual(['03:30', '04:30', '05:30']);
  });

  test('run past midnight, and can be booked there', async () => {
    const link = await newLink(guild, { slot_step_minutes: 30, ...open('22:30', '02:00', 'monday') });
    const starts = [...(await link.starts('2027-03-01')), ...(await link.starts('2027-03-02'))];
    expect(times(starts)).toEqual(['22:30', '23:00', '23:30', '00:00', '00:30', '01:00']);
    expect((await link.request(starts.at(-1))).status).toBe(200);
  });

  test('may touch a busy time but not overlap it, and keep their buffer from it', async () => {
    await newEvent(guild, { start: monday('14:00'), end: monday('14:30') });
    const link = await newLink(guild, open('12:00', '17:00', 'monday'));
    expect(times(await link.starts())).toEqual(['12:00', '13:00', '15:00', '16:00']);
    await guild.owner.ok.put(link.path, { buffer_minutes: 31 });
    expect(times(await link.starts())).toEqual(['12:00', '16:00']);
    expect(await link.request(monday('15:00'))).toBeRefused('SLOT_UNAVAILABLE');
  });

  test('are taken by old series and by accepted events in any guild, but not by mere invitations', async () => {
    const link = await newLink(guild, mornings);
    await newEvent(guild, { start: '2001-01-01T09:00Z', end: '2001-01-01T09:30Z', repeat_interval_days: 7 });
    await guild.newTask({ assigned_user_ids: [guild.owner.id], deadline: monday('12:30') });
    const other = await service.guild();
    await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
    const invitation = await newEvent(other, { invitees: [guild.owner.id] });
    const answer = (accepted) =>
      guild.owner.ok.put(`${other.path}/events/${invitation.id}`, { ...invitation, accepted });

    expect(times(await link.starts())).toEqual(['10:00', '11:00', '12:00']);
    await answer(true);
    expect(times(await link.starts())).toEqual(['11:00', '12:00']);
    await answer(false);
    expect(times(await link.starts())).toEqual(['10:00', '11:00', '12:00']);
  });

  test('keep to the notice, the advance limit, and the grid', async () => {
    await service.travel(monday('09:10'));
    const link = await newLink(guild, { ...mornings, minimum_notice_minutes: 60, max_advance_days: 7 });
    expect(await link.starts('')).toEqual([monday('11:00'), monday('12:00'), '2027-03-08T09:00:00.000Z']);
    for (const start of [
      monday('09:00'),
      monday('10:00'),
      monday('11:30'),
      monday('13:00'),
      '2027-03-08T10:00Z',
    ])
      expect(await link.request(start)).toBeRefused('SLOT_UNAVAILABLE');
  });

  test("stop for a day of the link's zone once that is full, also under a race", async () => {
    const hours = open('09:00', '17:00', 'monday', 'tuesday');
    const link = await newLink(guild, { timezone: 'Pacific/Auckland', max_per_day: 2, ...hours });
    const first = await link.book('2027-03-01 09:00');
    const answers = await race(3, (index) => link.request(`2027-03-01 1${4 + index}:00`));
    expect(statusesOf(answers)).toEqual([200, 409, 409]);
    expect(await link.starts('2027-02-28')).toEqual([]);
    expect(times(await link.starts('2027-03-01'))).toEqual(['20:00', '21:00', '22:00', '23:00']);

    expect((await first.reschedule('2027-03-01 10:00')).status).toBe(200);
    await first.cancel();
    expect(await link.starts('2027-02-28')).toHaveLength(4);
  });
});

describe('a page', () => {
  test('shows two weeks of slots, and nothing of what fills the rest', async () => {
    const link = await newLink(guild, { location: 'A private room', ...open('09:00', '10:00', 'monday') });
    await newEvent(guild, { start: '2027-01-18T09:00Z', end: '2027-01-18T10:00Z' });
    const owner = { id: guild.owner.id, name: 'Owner' };
    expect(await service.anonymous.ok.get(link.page)).toEqual({
      user: owner,
      workspace: { id: guild.id, name: guild.name },
      link: {
        name: 'Call',
        questions: [],
        slot_duration_minutes: 60,
        timezone: 'UTC',
        require_email_verification: false,
      },
      hosts: [owner],
      availability: [{ start: '2027-01-25T09:00:00.000Z', end: '2027-01-25T10:00:00.000Z' }],
    });
  });

  test('refuses too many days, too many slots and too many aliases', async () => {
    const link = await newLink(guild, {
      slot_step_minutes: 1,
      ...open('00:00', '00:00', 'monday', 'friday', 'sunday'),
    });
    for (const days of [0, 367, 1.5, 'many', 366])
      expect(await service.anonymous.get(`${link.page}?days=${days}`)).toBeRefused(
        'VALIDATION_FAILED',
        'days',
      );
    const page = (_, index) =>
      `p${index}: bookingPage(calendarKey: "${link.calendarKey}", days: 1) { user { id } }`;
    expect(await service.anonymous.graphql(`{ ${Array.from({ length: 25 }, page).join(' ')} }`)).toBeRefused(
      'VALIDATION_FAILED',
    );
  });

  test('offers a slot while any host is free, or the preferred one', async () => {
    const colleague = await bookableMember(guild, { name: 'Colleague' });
    const link = await newLink(guild, { ...mornings, host_user_ids: [guild.owner.id, colleague.id] });
    expect((await link.book(monday('09:00'))).host.id).toBe(guild.owner.id);
    expect((await link.book(monday('09:00'))).host).toEqual({ id: colleague.id, name: 'Colleague' });
    await link.book(monday('10:00'), { host_user_id: colleague.id });

    const preferring = (id) => link.starts('2027-03-01', { preferred_host_user_id: id });
    expect(times(await link.starts())).toEqual(['10:00', '11:00', '12:00']);
    expect(times(await preferring(colleague.id))).toEqual(['11:00', '12:00']);
    expect(await link.request(monday('10:00'), { host_user_id: colleague.id })).toBeRefused(
      'SLOT_UNAVAILABLE',
    );
  });

  test('has only hosts who are bookable, when they are named and afterwards', async () => {
    const [unwilling, willing] = [await guild.member(), await bookableMember(guild)];
    const link = await newLink(guild, { ...mornings, host_user_ids: [willing.id] });
    for (const { id } of [unwilling, await bookableMember(await service.guild())]) {
      expect(await guild.owner.put(link.path, { host_user_ids: [id] })).toBeRefused(
        'UNKNOWN_REFERENCE',
        'host_user_ids',
      );
      expect(await link.request(monday('09:00'), { host_user_id: id })).toBeRefused(
        'UNKNOWN_REFERENCE',
        'host_user_id',
      );
    }
    await willing.ok.put(`${guild.path}/members/${willing.id}`, { bookable: false });
    expect(await service.anonymous.ok.get(link.page)).toMatchObject({ hosts: [], availability: [] });
    expect(await link.request(monday('09:00'))).toBeRefused('SLOT_UNAVAILABLE');
  });

  test("counts a request's own slot as free, with its token", async () => {
    const link = await newLink(guild, mornings);
    const { id, token } = await link.book(monday('09:00'));
    const query = { reschedule_request_id: id, reschedule_token: token };
    expect(times(await link.starts('2027-03-01', query))).toEqual(['09:00', '10:00', '11:00', '12:00']);
    const pageWith = ({ page }, changes) =>
      service.anonymous.get(`${page}?${new URLSearchParams({ ...query, ...changes })}`);
    expect(await pageWith(link, { reschedule_token: 'wrong' })).toBeRefused('NOT_FOUND');
    expect(await pageWith(link, { reschedule_token: '' })).toBeRefused(
      'VALIDATION_FAILED',
      'reschedule_token',
    );
    expect(await pageWith(await newLink(guild))).toBeRefused('NOT_FOUND');
  });

  test("reads no row of a host's history", async () => {
    await service.sql(
      `insert into calendar_events (guild_id, id, creator_id, title, tentative, start, "end", last_end, timezone,
         invitee_ids, accepted_ids, declined_ids, sequence, updated_at)
       select $1, gen_random_uuid(), $2, 'Past', false, t, t, t, 'UTC', array[$2], array[$2], '{}', 0, t
       from generate_series(1, 3000) n, lateral (select $3::timestamptz - n * interval '3 hours' as t) x`,
      [guild.id, guild.owner.id, service.now],
    );
    await service.sql('analyze calendar_events');
    await newEvent(guild);
    const explaining = {
      send: ({ text, values }) =>
        service.services.db.send({ text: `explain (analyze, format json) ${text}`, values }),
    };
    const until = new Date(Date.parse(service.now) + 60 * DAY).toISOString();
    const [plan] = await findBusyTimes(explaining, [guild.owner.id], service.now, until, null);
    const rowCounts = JSON.stringify(plan).match(/(?<="(Actual Rows|Rows Removed by [\w ]+)":)\d+/g);
    expect(Math.max(...rowCounts.map(Number))).toBeLessThan(200);
  });
});
