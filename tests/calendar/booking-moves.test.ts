import { HOUR } from '../../src/platform/clock';
import { race } from '../support/waiting';
import {
  anonymous,
  guild,
  headingsOf,
  host,
  hostAddress,
  hostsDay,
  link,
  linkElsewhere,
  mailHeaded,
  requests,
  service,
} from './booking-support';
import { invitationIn, monday, newEvent, newLink, statusesOf } from './support';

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

  test("a deleted link's bookings keep their slots if confirmed, and are otherwise declined", async () => {
    const [booking, waiting] = [await link.book(monday('10:00')), await link.book(monday('11:00'))];
    await booking.confirm();
    expect(await host.ok.delete(link.path)).toEqual({});
    expect(await waiting.read()).toMatchObject({
      status: 'declined',
      reason: 'The booking link was withdrawn.',
    });
    expect(await headingsOf(waiting.email)).toEqual(['Declined', 'Requested']);
    expect(await anonymous.get(link.page)).toBeRefused('NOT_FOUND');
    expect(await booking.read()).not.toHaveProperty('calendarKey');
    expect(await hostsDay()).toHaveLength(1);
    expect(await booking.reschedule(monday('12:00'))).toBeRefused(NO);
    expect(await waiting.confirm()).toBeRefused(NO);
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
    for (const move of [moves.cancel, moves.reschedule]) expect(await move(confirmed)).toBeRefused(NO);
    expect(await host.post(`${requests()}/${confirmed.id}/cancel`)).toBeRefused(NO);
    expect(await host.put(confirmed.eventPath, later)).toBeRefused(NO);
    await host.ok.delete(confirmed.eventPath);
    expect((await confirmed.read()).status).toBe('confirmed');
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

  test("leaves their link's bookings with the hosts, and declines its requests", async () => {
    const organiser = await guild.member();
    const shared = await newLink(guild, { host_user_ids: [host.id] }, organiser);
    const [booking, waiting] = [await shared.book(monday('10:00')), await shared.book(monday('11:00'))];
    await booking.confirm();
    await remove(organiser);
    expect((await host.ok.get(requests())).requests).toMatchObject([
      { id: booking.id, status: 'confirmed' },
      { id: waiting.id, status: 'declined' },
    ]);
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
