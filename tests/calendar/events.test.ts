import { useService } from '../support/service';
import { race } from '../support/waiting';
import { agenda, monday, newEvent } from './support';

const service = useService({ plans: { free_event_invitees: 2, event_invites_per_seat: 0 } });

let guild, invitee, outsider;
beforeEach(async () => {
  guild = await service.guild();
  [invitee, outsider] = await race(2, () => guild.member());
});

const pathOf = ({ id }) => `${guild.path}/events/${id}`;
const put = (by, event, changes) => by.put(pathOf(event), { ...event, ...changes });
const inRange = (event) => ({ ...event, occurrence_start: event.start });
const startsOf = (events) => events.map(({ start }) => start);

describe('an event', () => {
  test("reads times without an offset in the caller's zone, and can be sent back unchanged", async () => {
    await guild.owner.ok.put(guild.path, { timezone: 'Europe/Berlin' });
    const event = await newEvent(guild, {
      start: '01.03.2027 10:00',
      end: '2027-03-01T11:00:00+01:00',
      location: 'Room 2',
      invitees: [invitee.id, invitee.id],
      repeat_interval_days: 7,
      repeat_until: '2027/03/29',
    });
    expect(event).toEqual({
      id: expect.any(String),
      title: 'Event',
      location: 'Room 2',
      start: monday('09:00'),
      end: monday('10:00'),
      all_day: false,
      isFromTask: false,
      invitees: [invitee.id],
      accepted: [],
      declined: [],
      creator: guild.owner.id,
      repeated: true,
      repeatEnd: '2027-03-29',
      repeatIntervalDays: 7,
      timezone: 'Europe/Berlin',
      tentative: false,
    });
    expect((await put(guild.owner, event)).body).toEqual(event);
    expect(await invitee.ok.get(pathOf(event))).toEqual(event);
  });

  test('keeps absent fields, clears empty ones, and takes the names that it is read under', async () => {
    const event = await newEvent(guild, { location: 'Room 2', repeat_interval_days: 7 });
    const { title, start, end } = event;
    const update = (changes) => guild.owner.ok.put(pathOf(event), { title, start, end, ...changes });
    expect(await update({ repeatIntervalDays: 14, repeatEnd: '2027-06-01' })).toMatchObject({
      location: 'Room 2',
      repeatIntervalDays: 14,
      repeatEnd: '2027-06-01',
    });
    const single = await update({ location: '', invitees: '', repeat_interval_days: null });
    expect(single.repeated).toBe(false);
    expect([single.location, single.repeatEnd]).toEqual([undefined, undefined]);
    expect(await agenda(guild, '2027-01-01', '2027-12-31')).toHaveLength(1);
  });

  test.each(
    [
      [{ title: ' ' }, 'title'],
      [{ start: '03/04/2027' }, 'start'],
      [{ end: monday('09:00') }, 'end'],
      [{ timezone: 'Mars/Olympus' }, 'timezone'],
      [{ repeat_interval_days: 0 }, 'repeat_interval_days'],
      [{ repeat_interval_days: 0.5 }, 'repeat_interval_days'],
      [{ repeat_interval_days: 1, end: '2027-03-05' }, 'repeat_interval_days'],
      [{ repeat_interval_days: 1, repeat_until: '2027-02-28' }, 'repeat_until'],
      [{ repeat_until: '2027-04-01' }, 'repeat_until'],
      [{ description: 'x'.repeat(10_001) }, 'description'],
      [{ all_day: true }, 'start'],
      [{ all_day: true, start: '2027-03-02', end: '2027-03-01' }, 'end'],
      [{ rrule: 'FREQ=DAILY', repeat_interval_days: 2 }, 'rrule'],
      [{ rrule: 'FREQ=DAILY', end: '2027-03-05' }, 'rrule'],
      ...[
        'weekly',
        'BYDAY=MO',
        'FREQ=SECONDLY',
        'FREQ=DAILY;BYHOUR=9,10',
        'FREQ=DAILY;INTERVAL=0',
        'FREQ=DAILY;COUNT=2;UNTIL=20270401',
        'FREQ=DAILY;UNTIL=20270228',
        'FREQ=DAILY;UNTIL=20271340',
        'FREQ=DAILY\r\nX-TEST:1',
        'FREQ=WEEKLY;BYDAY=TU',
        'FREQ=WEEKLY;BYDAY=1MO',
        'FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30',
        'FREQ=YEARLY;COUNT=500',
      ].map((rrule) => [{ rrule }, 'rrule']),
    ].map(([changes, field]) => [JSON.stringify(changes).slice(0, 80), changes, field]),
  )('refuses %s, and changes nothing', async (_, changes, field) => {
    const event = await newEvent(guild);
    expect(await put(guild.owner, event, changes)).toBeRefused('VALIDATION_FAILED', field);
    const created = await guild.owner.post(`${guild.path}/events`, { ...event, ...changes });
    expect(created).toBeRefused('VALIDATION_FAILED', field);
    expect(await agenda(guild, '2027-01-01', '2027-12-31')).toEqual([inRange(event)]);
  });

  test("invites members only, and no more than the plan's quota", async () => {
    const event = await newEvent(guild, { invitees: [invitee.id, outsider.id] });
    const stranger = (await service.guild()).owner;
    expect(await put(guild.owner, event, { invitees: [stranger.id] })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'invitees',
    );
    const invitees = [...event.invitees, guild.owner.id];
    expect(await put(guild.owner, event, { invitees })).toBeRefused('QUOTA_EXCEEDED');
    expect(await guild.owner.post(`${guild.path}/events`, { ...event, invitees })).toBeRefused(
      'QUOTA_EXCEEDED',
    );
  });

  test('holds that quota when invitations race', async () => {
    const { id } = await newEvent(guild);
    const ids = [invitee.id, outsider.id, (await guild.member()).id, (await guild.member()).id];
    const invite = `mutation ($guildId: ID!, $id: ID!, $add: ID!) {
      eventUpdate(guildId: $guildId, id: $id, input: { addInviteeIds: [$add] }) { id } }`;
    const answers = await race(4, (index) =>
      guild.owner.graphql(invite, { guildId: guild.id, id, add: ids[index] }),
    );

    expect(answers.flatMap(({ errors }) => errors?.[0].extensions.code ?? [])).toEqual(
      Array(2).fill('QUOTA_EXCEEDED'),
    );
    expect((await guild.owner.ok.get(pathOf({ id }))).invitees).toHaveLength(2);
  });

  test("is hidden from all but its creator and invitees, even from the guild's owner", async () => {
    const event = await newEvent(guild, { invitees: [invitee.id] }, outsider);
    expect(await guild.owner.get(pathOf(event))).toBeRefused('NOT_FOUND');
    expect(await put(guild.owner, event, { accepted: true })).toBeRefused('NOT_FOUND');
    expect(await guild.owner.delete(pathOf(event))).toBeRefused('NOT_FOUND');
    expect(await agenda(guild, '2027-03-01', '2027-03-01')).toEqual([]);
  });

  test('is edited and deleted by its creator alone', async () => {
    const event = await newEvent(guild, { invitees: [invitee.id] });
    expect(await put(invitee, event, { title: 'Mine', accepted: true })).toBeRefused('MISSING_PERMISSION');
    expect(await invitee.delete(pathOf(event))).toBeRefused('MISSING_PERMISSION');
    expect(await guild.owner.ok.get(pathOf(event))).toEqual(event);
    await guild.owner.ok.delete(pathOf(event));
    expect(await invitee.get(pathOf(event))).toBeRefused('NOT_FOUND');
  });

  test('is answered with any of its occurrences, as a range gives them', async () => {
    const invitee = await guild.member();
    const series = await newEvent(guild, { invitees: [invitee.id], repeat_interval_days: 7 });
    const [later] = await agenda(guild, '2027-03-15', '2027-03-15', invitee);
    const answer = (fields) =>
      invitee.put(`${guild.path}/events/${series.id}`, { ...later, accepted: true, ...fields });
    expect(await answer({ end: '2027-03-15T12:00Z' })).toBeRefused('MISSING_PERMISSION');
    expect((await answer({})).body).toEqual({ ...series, accepted: [invitee.id] });
  });

  test('keeps racing answers, until the invitation is withdrawn or the time changes', async () => {
    const event = await newEvent(guild, { invitees: [invitee.id, outsider.id] });
    await Promise.all([put(invitee, event, { accepted: false }), put(outsider, event, { accepted: false })]);
    await put(invitee, event, { accepted: true });
    const answers = async (changes) => {
      const { accepted, declined } = (await put(guild.owner, event, changes)).body;
      return [accepted, declined];
    };
    expect(await answers({ title: 'Renamed' })).toEqual([[invitee.id], [outsider.id]]);
    expect(await answers({ invitees: [invitee.id] })).toEqual([[invitee.id], []]);
    expect(await answers({ end: monday('12:00') })).toEqual([[], []]);
  });

  test('streams its changes to those who see it, or did until that change', async () => {
    const query = `subscription ($guildId: ID!, $after: String) {
      changes(guildId: $guildId, after: $after) { type event { title invitees { id } } }
    }`;
    const [invited, other] = await Promise.all(
      [invitee, outsider].map((user) => user.watch(guild, {}, query)),
    );
    const event = await newEvent(guild, { invitees: [invitee.id] });
    expect(await invited.received(1)).toEqual([
      { type: 'event.created', event: { title: 'Event', invitees: [{ id: invitee.id }] } },
    ]);
    await guild.owner.ok.graphql(
      `mutation ($guildId: ID!, $id: ID!, $gone: ID!) {
        eventUpdate(guildId: $guildId, id: $id, input: { removeInviteeIds: [$gone] }) { id }
      }`,
      { guildId: guild.id, id: event.id, gone: invitee.id },
    );
    await guild.owner.ok.delete(pathOf(event));
    await guild.newTask();
    expect((await invited.received(3)).slice(1)).toEqual([
      { type: 'event.updated', event: null },
      { type: 'task.created', event: null },
    ]);
    expect(await other.received(1)).toEqual([{ type: 'task.created', event: null }]);
  });

  test('loses a removed member as an invitee, and goes with a removed creator', async () => {
    const kept = await newEvent(guild, { invitees: [invitee.id, outsider.id] });
    await put(invitee, kept, { accepted: true });
    await newEvent(guild, { invitees: [guild.owner.id] }, invitee);
    const other = await service.guild();
    await service.operator.ok.put(`${other.path}/members/${invitee.id}`, {});
    const foreign = await newEvent(other, { invitees: [invitee.id] });
    await guild.owner.ok.delete(`${guild.path}/members/${invitee.id}`);
    expect(await agenda(other, '2027-03-01', '2027-03-01', invitee)).toEqual([inRange(foreign)]);
    expect(await agenda(guild, '2027-03-01', '2027-03-01')).toEqual([
      inRange({ ...kept, invitees: [outsider.id] }),
    ]);
  });
});

describe("an event's zone", () => {
  test.each([
    ['W. Europe Standard Time', 'Europe/Berlin'],
    ['india standard time', 'Asia/Kolkata'],
    ['europe/kyiv', 'Europe/Kyiv'],
    ['Asia/Calcutta', 'Asia/Calcutta'],
    ['utc', 'UTC'],
  ])('%s is %s', async (timezone, stored) => {
    expect((await newEvent(guild, { timezone })).timezone).toBe(stored);
  });

  test.each([
    ['BST', 'Europe/London'],
    ['est', 'America/New_York'],
    ['AST', 'America/Halifax'],
    ['CEST', 'Europe/Berlin'],
  ])('%s is refused, and %s is suggested', async (timezone, meant) => {
    const answer = await put(guild.owner, await newEvent(guild), { timezone });
    expect(answer).toBeRefused('VALIDATION_FAILED', 'timezone');
    expect(answer.body.message).toContain(meant);
  });
});

describe('the range query', () => {
  test('holds what overlaps the range, and the whole of a plain end date', async () => {
    await newEvent(guild, { start: '2027-02-28T23:00Z', end: monday('01:00') });
    await newEvent(guild, { start: monday('23:30'), end: '2027-03-02T00:30Z' });
    await newEvent(guild, { start: '2027-02-28T22:00Z', end: monday('00:00') });
    await newEvent(guild, { start: '2027-03-02T00:00Z', end: '2027-03-02T01:00Z' });
    expect(startsOf(await agenda(guild, '2027/03/01', '2027-03-01'))).toEqual([
      '2027-02-28T23:00:00.000Z',
      monday('23:30'),
    ]);
    expect(await agenda(guild, monday('01:00'), monday('23:30'))).toEqual([]);
  });

  test('keeps a series at its wall-clock time in the zone that it was made in, through its last day', async () => {
    await guild.owner.ok.put(guild.path, { timezone: 'Europe/Berlin' });
    const series = { repeat_interval_days: 7, repeat_until: '2026-11-01' };
    const event = await newEvent(guild, { start: '2026-10-18 23:59', end: '2026-10-19 00:30', ...series });
    await guild.owner.ok.put(guild.path, { timezone: 'Asia/Tokyo' });
    const events = await agenda(guild, '2026-01-01', '2027-12-31');
    expect(startsOf(events)).toEqual([
      '2026-10-18T21:59:00.000Z',
      '2026-10-25T22:59:00.000Z',
      '2026-11-01T22:59:00.000Z',
    ]);
    expect(events[1]).toEqual(inRange({ ...event, start: events[1].start, end: '2026-10-25T23:30:00.000Z' }));
  });

  test('moves a skipped time forward and takes the first of a repeated one, in a series from 1900', async () => {
    const daily = { timezone: 'Europe/Berlin', repeat_interval_days: 1 };
    await newEvent(guild, { start: '1900-01-01 02:30', end: '1900-01-01 02:45', ...daily });
    const on = async (day) => startsOf(await agenda(guild, day, day));
    expect(await on('2027-03-28')).toEqual(['2027-03-28T01:30:00.000Z']);
    expect(await on('2027-03-29')).toEqual(['2027-03-29T00:30:00.000Z']);
    expect(await on('2027-10-31')).toEqual(['2027-10-31T00:30:00.000Z']);
  });

  test("holds the deadlines of the caller's unfinished tasks, where they may see them", async () => {
    const mine = { assigned_user_ids: [invitee.id], deadline: monday('12:00') };
    const timed = await guild.newTask({ ...mine, text: 'Timed' });
    const dated = await guild.newTask({ assigned_role_ids: [guild.id], deadline: '2027-03-01' });
    await guild.newTask({ ...mine, status: 2 });
    await guild.newTask({ ...mine, assigned_user_ids: [outsider.id] });
    await guild.owner.ok.put(`${guild.tasks}/${(await guild.newTask(mine)).id}`, { in_bin: true });
    const shelved = await guild.newProject();
    await guild.newTask({ ...mine, project_id: shelved.id });
    await guild.owner.ok.put(`${guild.path}/projects/${shelved.id}`, { in_bin: true });

    expect(await agenda(guild, '2027-03-01', '2027-03-01', invitee)).toMatchObject([
      { id: timed.id, title: 'Timed', isFromTask: true, start: monday('12:00'), end: monday('12:00') },
      { id: dated.id, date: '2027-03-01', start: '2027-03-01T23:59:59.999Z' },
    ]);
    await guild.close();
    expect(await agenda(guild, '2027-03-01', '2027-03-01', invitee)).toEqual([]);
  });

  test("leaves out the caller's events and deadlines in another guild", async () => {
    const other = await service.guild();
    await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
    await newEvent(other, {}, guild.owner);
    await other.newTask({ assigned_user_ids: [guild.owner.id], deadline: '2027-03-01' }, guild.owner);
    expect(await agenda(other, '2027-03-01', '2027-03-01', guild.owner)).toHaveLength(2);
    expect(await agenda(guild, '2027-03-01', '2027-03-01')).toEqual([]);
  });

  test('takes two years at most, forwards', async () => {
    const range = (start, end) => guild.owner.get(`/calendar/events/${guild.id}/${start}/${end}`);
    expect((await range('2027-01-01', '2029-01-01')).status).toBe(200);
    expect(await range('2027-01-01', '2029-01-03')).toBeRefused('VALIDATION_FAILED', 'end');
    expect(await range('2027-01-02', '2027-01-01')).toBeRefused('VALIDATION_FAILED', 'end');
    expect(await range('soon', '2027-01-01')).toBeRefused('VALIDATION_FAILED', 'start');
  });
});
