import { HOUR } from '../../src/platform/clock';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import {
  agenda,
  bookableMember,
  invitationIn,
  monday,
  newAddress,
  newEvent,
  newLink,
  startAfresh,
  statusesOf,
} from './support';

const service = useService();
const { anonymous } = service;

let guild, host, hostAddress, link;
beforeEach(async () => {
  await startAfresh(service);
  guild = await service.guild();
  hostAddress = newAddress();
  host = await bookableMember(guild, { name: 'Host', email: hostAddress });
  link = await newLink(guild, { location: 'Room 2' }, host);
});

const hostsDay = () => agenda(guild, '2027-03-01', '2027-03-01', host);
const requests = () => `/calendar/booking-links/${guild.id}/requests`;
const headingsOf = async (address) =>
  (await service.mailTo(address)).map(({ subject }) => subject.split(':')[0]).sort();
const mailHeaded = async (address, heading) =>
  (await service.mailTo(address)).find(({ subject }) => subject.startsWith(heading));

/** A link of the same host's in a second guild. */
async function linkElsewhere(fields) {
  const other = await service.guild();
  await service.operator.ok.put(`${other.path}/members/${host.id}`, {});
  return newLink(other, fields, host);
}

describe('a request', () => {
  test("holds its slot at once, as a tentative event of the host's", async () => {
    const guest = { name: 'Гость', email: ' Guest@Example.com', notes: 'Hello', timezone: 'Asia/Tokyo' };
    const { token, ...booking } = (await link.request('2027-03-01 19:00', guest)).body;
    expect(booking).toEqual({
      ...guest,
      id: expect.any(String),
      email: 'guest@example.com',
      status: 'pending',
      title: 'Call',
      start: monday('10:00'),
      end: monday('11:00'),
      location: 'Room 2',
      host: { id: host.id, name: 'Host' },
      event_id: expect.any(String),
      calendarKey: link.calendarKey,
    });
    expect(await anonymous.ok.get(`/calendar/booking/request/${booking.id}?token=${token}`)).toEqual(booking);
    expect(await host.ok.get(`${requests()}/by-event/${booking.event_id}`)).toEqual(booking);
    expect(await hostsDay()).toMatchObject([{ id: booking.event_id, title: 'Call: Гость', tentative: true }]);
    expect(await link.starts()).not.toContain(monday('10:00'));
    expect(JSON.stringify(service.logs)).not.toContain(token);
  });

  test('is refused by field when it is malformed', async () => {
    for (const [field, value] of Object.entries({
      name: '',
      email: 'a@b, c@d',
      start: 'noon',
      timezone: 'Here',
    }))
      expect(await link.request(monday('10:00'), { [field]: value })).toBeRefused('VALIDATION_FAILED', field);
    expect(await hostsDay()).toEqual([]);
  });

  test('opens to its own token only', async () => {
    const [mine, other] = [await link.book(monday('10:00')), await link.book(monday('11:00'))];
    const path = `/calendar/booking/request/${mine.id}`;
    expect(await anonymous.get(`${path}?token=${other.token}`)).toBeRefused('NOT_FOUND');
    expect(await anonymous.post(`${path}/cancel?token=${other.token}`)).toBeRefused('NOT_FOUND');
    expect(await anonymous.post(`${path}/reschedule?token=`, { start: monday('14:00') })).toBeRefused(
      'NOT_FOUND',
    );
    expect(await anonymous.get(path)).toBeRefused('VALIDATION_FAILED', 'token');
    expect((await mine.read()).status).toBe('pending');
  });

  test("is seen, streamed and answered by its host and its link's owner alone", async () => {
    const organiser = await guild.member({ email: newAddress() });
    const shared = await newLink(guild, { host_user_ids: [host.id] }, organiser);
    const query = `subscription ($guildId: ID!, $after: String) {
      changes(guildId: $guildId, after: $after) { type booking { name } }
    }`;
    const streams = await Promise.all(
      [host, organiser, guild.owner].map((user) => user.watch(guild, {}, query)),
    );
    const booking = await shared.book(monday('10:00'));
    await guild.newTask();
    await Promise.all(streams.map((stream) => stream.received(({ type }) => type === 'task.created')));
    expect(streams.map(({ types }) => types.slice(0, -1))).toEqual([
      ['event.created', 'booking.created'],
      ['booking.created'],
      [],
    ]);
    expect(streams[1].changes[0].booking).toEqual({ name: 'Guest' });

    expect(await guild.owner.ok.get(requests())).toEqual({ requests: [] });
    expect(await guild.owner.get(`${requests()}/by-event/${booking.event_id}`)).toBeRefused('NOT_FOUND');
    expect(await booking.confirm(guild.owner)).toBeRefused('NOT_FOUND');
    expect((await booking.confirm(organiser)).body.status).toBe('confirmed');
    expect((await (await shared.book(monday('11:00'))).decline(host)).body.status).toBe('declined');
  });

  test('can be made and cancelled in GraphQL, and found through its event', async () => {
    const { bookingCreate } = await anonymous.ok.graphql(
      `mutation ($key: String!, $input: BookingCreateInput!) {
        bookingCreate(calendarKey: $key, input: $input) { url token booking { id status } }
      }`,
      { key: link.calendarKey, input: { name: 'Guest', email: newAddress(), start: monday('10:00') } },
    );
    const { url, token, booking } = bookingCreate;
    expect(url).toBe(`${service.url}/booking/${booking.id}?token=${token}`);
    const { guild: seen } = await host.ok.graphql(
      `query ($id: ID!) {
        guild(id: $id) { agenda(start: "2027-03-01", end: "2027-03-01") { event { booking { id status } } } }
      }`,
      { id: guild.id },
    );
    expect(seen.agenda).toEqual([{ event: { booking } }]);
    const cancel = `mutation ($id: ID!, $token: String!) { bookingCancel(id: $id, token: $token) { status } }`;
    expect(await anonymous.ok.graphql(cancel, { id: booking.id, token })).toEqual({
      bookingCancel: { status: 'CANCELLED' },
    });
  });

  test('is listed by status, a page at a time', async () => {
    const [first, second, third] = [
      await link.book(monday('09:00')),
      await link.book(monday('10:00')),
      await link.book(monday('11:00')),
    ];
    await second.confirm();
    const page = await host.ok.get(`${requests()}?status=Pending&limit=1`);
    const rest = await host.ok.get(`${requests()}?status=pending&after_cursor=${page.next_cursor}`);
    expect([...page.requests, ...rest.requests].map(({ id }) => id)).toEqual([first.id, third.id]);
    expect(rest.next_cursor).toBeUndefined();
  });

  test('has one effect under an idempotency key, which does not store the token', async () => {
    const retrying = anonymous.with({ headers: { 'idempotency-key': guild.id } });
    const answers = await race(2, () =>
      link.request(monday('10:00'), { email: 'retry@example.com' }, retrying),
    );
    expect(answers.map(({ body }) => body.code ?? body.status).sort()).toEqual([
      'IDEMPOTENCY_KEY_REUSED',
      'pending',
    ]);
  });
});

describe('a host is never booked twice', () => {
  test('by ten racing requests for one slot', async () => {
    const answers = await race(10, () => link.request(monday('10:00')));
    expect(statusesOf(answers)).toEqual([200, ...Array(9).fill(409)]);
    expect(answers.find(({ status }) => status === 409)).toBeRefused('SLOT_UNAVAILABLE');
    expect(await hostsDay()).toHaveLength(1);
  });

  test('at 10:00 and 10:30 on two links, in one guild or in two', async () => {
    const halves = { slot_step_minutes: 30 };
    for (const [day, other] of [
      ['01', await newLink(guild, halves, host)],
      ['02', await linkElsewhere(halves)],
    ]) {
      const answers = await Promise.all([
        link.request(`2027-03-${day} 10:00`),
        other.request(`2027-03-${day} 10:30`),
      ]);
      expect(statusesOf(answers)).toEqual([200, 409]);
    }
  });

  test('by moving an event onto a booking in another guild', async () => {
    const booking = await link.book(monday('10:00'));
    await (await linkElsewhere()).book(monday('14:00'));
    const moved = { title: 'Moved', start: monday('13:30'), end: monday('14:30') };
    expect(await host.put(booking.eventPath, moved)).toBeRefused('SLOT_UNAVAILABLE');
    expect(await hostsDay()).toMatchObject([{ title: 'Call: Guest', start: monday('10:00') }]);
  });
});

describe('moves', () => {
  const moves = {
    confirm: (booking) => booking.confirm(),
    decline: (booking) => booking.decline(),
    cancel: (booking) => booking.cancel(),
    reschedule: (booking) => booking.reschedule(booking.start.replace('T09', 'T15')),
  };
  const reach = {
    pending: () => {},
    rescheduled: (booking) => booking.reschedule(booking.start.replace('T09', 'T12')),
    confirmed: moves.confirm,
    declined: moves.decline,
    cancelled: moves.cancel,
  };
  const NO = 'INVALID_TRANSITION';

  test.each([
    ['pending', ['confirmed', 'declined', 'cancelled', 'rescheduled']],
    ['rescheduled', ['confirmed', 'declined', 'cancelled', 'rescheduled']],
    ['confirmed', ['confirmed', NO, 'cancelled', 'rescheduled']],
    ['declined', [NO, 'declined', NO, NO]],
    ['cancelled', [NO, NO, 'cancelled', NO]],
  ])('from %s, confirm, decline, cancel and reschedule give %j', async (from, outcomes) => {
    for (const [index, move] of Object.values(moves).entries()) {
      const booking = await link.book(`2027-03-0${index + 1}T09:00Z`);
      await reach[from](booking);
      const { body } = await move(booking);
      expect(body.code ?? body.status).toBe(outcomes[index]);

      const { status, event_id } = await booking.read();
      const isFinal = ['declined', 'cancelled'].includes(status);
      expect(status).toBe(body.status ?? from);
      expect([event_id, (await host.get(booking.eventPath)).status]).toEqual(
        isFinal ? [undefined, 404] : [booking.event_id, 200],
      );
    }
  });

  test('confirming twice at once makes one event and one mail to each side', async () => {
    const { confirm, id, email, start, end } = await link.book(monday('10:00'));
    const state = { id, status: 'confirmed', start, end };
    expect((await race(2, () => confirm())).map(({ body }) => body)).toEqual([state, state]);
    expect(await hostsDay()).toMatchObject([{ tentative: false }]);
    for (const address of [email, hostAddress])
      expect(await headingsOf(address)).toEqual(['Confirmed', 'Requested']);
  });

  test('a reschedule swaps slots or keeps the old one, and may overlap the old one', async () => {
    await host.ok.put(link.path, { slot_step_minutes: 30 });
    const [booking, other] = [await link.book(monday('10:00')), await link.book(monday('14:00'))];
    expect(await booking.reschedule(other.start)).toBeRefused('SLOT_UNAVAILABLE');
    expect(await booking.read()).toMatchObject({ status: 'pending', start: monday('10:00') });
    expect((await booking.reschedule(monday('10:30'))).body).toMatchObject({ end: monday('11:30') });
    expect((await hostsDay()).map(({ start }) => start)).toEqual([monday('10:30'), monday('14:00')]);
    expect(
      statusesOf(await Promise.all([booking, other].map((one) => one.reschedule(monday('16:00'))))),
    ).toEqual([200, 409]);
  });

  test('a reschedule keeps its host if they are free, and else hands the booking on', async () => {
    const shared = await newLink(guild, { host_user_ids: [guild.owner.id, host.id] });
    const booking = await shared.book(monday('09:00'), { host_user_id: host.id });
    await booking.reschedule(monday('13:00'));
    expect((await booking.read()).host.id).toBe(host.id);

    await newEvent(guild, {}, host);
    await booking.reschedule(monday('10:00'));
    expect((await booking.read()).host.id).toBe(guild.owner.id);
    expect(await host.get(booking.eventPath)).toBeRefused('NOT_FOUND');
    expect(invitationIn(await mailHeaded(hostAddress, 'Cancelled'))).toMatchObject({
      method: 'CANCEL',
      uid: booking.event_id,
    });
  });

  test('under auto_confirm a request and a reschedule both end confirmed', async () => {
    await host.ok.put(link.path, { auto_confirm: true });
    const booking = await link.book(monday('10:00'));
    expect(booking.status).toBe('confirmed');
    expect((await booking.reschedule(monday('12:00'))).body.status).toBe('confirmed');
    expect(await headingsOf(booking.email)).toEqual(['Changed', 'Confirmed']);
  });

  test('moving the event moves the booking, also out of hours, and deleting it cancels', async () => {
    const booking = await link.book(monday('10:00'));
    await booking.confirm();
    const event = await host.ok.get(booking.eventPath);
    expect(await host.put(booking.eventPath, { ...event, repeat_interval_days: 7 })).toBeRefused(
      'VALIDATION_FAILED',
      'repeat_interval_days',
    );
    const moved = { start: monday('20:00'), end: monday('20:45'), location: 'Garden' };
    await host.ok.put(booking.eventPath, { ...event, ...moved });
    expect(await booking.read()).toMatchObject({ ...moved, status: 'confirmed' });
    expect(invitationIn(await mailHeaded(booking.email, 'Changed'))).toMatchObject(moved);

    await host.ok.delete(booking.eventPath);
    expect((await booking.read()).status).toBe('cancelled');
    expect(await headingsOf(booking.email)).toEqual(['Cancelled', 'Changed', 'Confirmed', 'Requested']);
  });

  test("a deleted link's bookings keep their slots, and can only be called off", async () => {
    const booking = await link.book(monday('10:00'));
    expect(await host.ok.delete(link.path)).toEqual({});
    expect(await anonymous.get(link.page)).toBeRefused('NOT_FOUND');
    expect(await booking.read()).not.toHaveProperty('calendarKey');
    expect(await hostsDay()).toHaveLength(1);
    expect(await booking.reschedule(monday('12:00'))).toBeRefused(NO);
    expect(await booking.confirm()).toBeRefused(NO);
    expect((await booking.cancel()).body.status).toBe('cancelled');
  });

  test('a request that is unanswered at its start expires, before the sweep as after it', async () => {
    const [unanswered, confirmed] = [
      await link.book('2027-01-18T09:00Z'),
      await link.book('2027-01-18T10:00Z'),
    ];
    await confirmed.confirm();
    service.clock.time = Date.parse(unanswered.start);
    expect((await unanswered.read()).status).toBe('expired');
    for (const move of Object.values(moves)) expect(await move(unanswered)).toBeRefused(NO);
    const later = { title: 'Call', start: monday('10:00'), end: monday('11:00') };
    expect(await host.put(unanswered.eventPath, later)).toBeRefused(NO);
    expect((await host.ok.get(`${requests()}?status=pending`)).requests).toEqual([]);
    expect((await host.ok.get(`${requests()}?status=expired`)).requests).toHaveLength(1);

    await service.travel(3 * HOUR);
    expect(await host.get(unanswered.eventPath)).toBeRefused('NOT_FOUND');
    expect(await headingsOf(unanswered.email)).toEqual(['Expired', 'Requested']);
    expect((await confirmed.read()).status).toBe('confirmed');
    await host.ok.delete(confirmed.eventPath);
    expect(await headingsOf(confirmed.email)).toEqual(['Confirmed', 'Requested']);
  });
});

describe('removing a member', () => {
  const remove = ({ id }) => guild.owner.ok.delete(`${guild.path}/members/${id}`);

  test("cancels what they were to host, ends their links and takes them off others'", async () => {
    const shared = await newLink(guild, { host_user_ids: [host.id] });
    const bookings = [await link.book(monday('10:00')), await shared.book(monday('11:00'))];
    const elsewhere = await (await linkElsewhere()).book(monday('14:00'));
    await remove(host);
    for (const { email } of bookings) expect(await headingsOf(email)).toEqual(['Cancelled', 'Requested']);
    expect(await anonymous.get(link.page)).toBeRefused('NOT_FOUND');
    expect((await guild.owner.ok.put(shared.path, {})).host_user_ids).toEqual([guild.owner.id]);
    expect(await elsewhere.read()).toMatchObject({ status: 'pending', calendarKey: expect.any(String) });
  });

  test("leaves their link's bookings with the hosts", async () => {
    const organiser = await guild.member();
    const booking = await (
      await newLink(guild, { host_user_ids: [host.id] }, organiser)
    ).book(monday('10:00'));
    await booking.confirm();
    await remove(organiser);
    expect((await host.ok.get(requests())).requests).toMatchObject([{ id: booking.id, status: 'confirmed' }]);
    expect((await booking.cancel()).body.status).toBe('cancelled');
  });
});

test('deleting a guild frees its hosts', async () => {
  const elsewhere = await linkElsewhere();
  await link.book(monday('10:00'));
  await guild.owner.ok.delete(guild.path, { confirm_name: guild.name });
  expect(await anonymous.get(link.page)).toBeRefused('NOT_FOUND');
  await service.settle();
  expect(await elsewhere.starts()).toContain(monday('10:00'));
});

// Last, since from here on a job may be running on the other node when this one has settled.
describeOnPostgres('on two nodes', () => {
  test('a host is never booked twice by links in two guilds that name the same hosts in opposite orders', async () => {
    const peer = await service.addNode();
    const second = await bookableMember(guild);
    const other = await service.guild();
    for (const user of [host, second]) {
      await service.operator.ok.put(`${other.path}/members/${user.id}`, {});
      await user.ok.put(`${other.path}/members/${user.id}`, { bookable: true });
    }
    const links = [
      await newLink(guild, { host_user_ids: [host.id, second.id] }),
      await newLink(other, { host_user_ids: [second.id, host.id] }),
    ];
    for (const hour of [10, 11, 12, 13, 14, 15]) {
      const answers = await race(8, (index) =>
        links[index % 2].request(monday(`${hour}:00`), {}, (index % 4 < 2 ? service : peer).anonymous),
      );
      expect(statusesOf(answers)).toEqual([200, 200, ...Array(6).fill(409)]);
      expect(answers.flatMap(({ body }) => body.host?.id ?? []).sort()).toEqual([host.id, second.id].sort());
    }
  });
});
