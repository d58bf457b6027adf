import { describeOnPostgres } from '../support/programs';
import { race } from '../support/waiting';
import { anonymous, guild, host, hostsDay, link, linkElsewhere, requests, service } from './booking-support';
import { bookableMember, monday, newAddress, newLink, statusesOf } from './support';

describe('a request', () => {
  test("holds its slot at once, as a tentative event of the host's", async () => {
    const guest = { name: 'Гость', email: ' Guest@Example.com', notes: 'Hello', timezone: 'Asia/Tokyo' };
    const { token, ...booking } = (await link.request('2027-03-01 19:00', guest)).body;
    expect(booking).toEqual({
      ...guest,
      answers: [],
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

  test('is made once under a retry key, which gives its token again', async () => {
    const book = async (time, retryKey) => {
      const input = { name: 'Guest', email: 'again@example.com', start: monday(time), retryKey };
      const { bookingCreate } = await anonymous.ok.graphql(
        `mutation ($calendarKey: String!, $input: BookingCreateInput!) {
          bookingCreate(calendarKey: $calendarKey, input: $input) { token booking { id start } }
        }`,
        { calendarKey: link.calendarKey, input },
      );
      return bookingCreate;
    };
    const [first, second] = await race(2, () => book('10:00', 'a secret of twenty characters'));
    expect([second, await book('11:00', 'a secret of twenty characters')]).toEqual([first, first]);
    expect((await book('11:00', 'another secret, as long as that')).token).not.toBe(first.token);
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
