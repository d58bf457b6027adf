import { DAY, HOUR } from '../../src/platform/clock';
import {
  anonymous,
  guild,
  headingsOf,
  host,
  hostAddress,
  link,
  mailHeaded,
  requests,
  service,
} from './booking-support';
import { invitationIn, monday, newEvent, newLink } from './support';

describe('hours', () => {
  test('an override replaces the hours of its date, and with none closes it to the evening before too', async () => {
    const date_overrides = [
      { date: '2027-03-02', hours: [] },
      { date: '2027-03-06', hours: [{ start: '10:00', end: '12:00' }] },
    ];
    const availability = ['monday', 'tuesday'].map((weekday) => ({ weekday, start: '22:00', end: '02:00' }));
    const saved = await host.ok.put(link.path, { availability, date_overrides: date_overrides.toReversed() });
    expect(saved.date_overrides).toEqual(date_overrides);
    expect((await link.starts('2027-03-0')).filter((start) => start < '2027-03-08')).toEqual(
      ['01T22', '01T23', '06T10', '06T11'].map((time) => `2027-03-${time}:00:00.000Z`),
    );
    expect(await link.request('2027-03-02T22:00Z')).toBeRefused('SLOT_UNAVAILABLE');
    expect((await host.ok.put(link.path, { date_overrides: null })).date_overrides).toEqual([]);
    await link.book('2027-03-02T22:00Z');
  });

  test.each(['2027-02-30', '2027-03-03T10:00Z', '01.03.2027'])(
    'a second override on %s is refused',
    async (date) => {
      const answer = await host.put(link.path, { date_overrides: [{ date: '2027-03-01' }, { date }] });
      expect(answer).toBeRefused('VALIDATION_FAILED', 'date_overrides.1.date');
    },
  );

  test('hours until 23:59 run until midnight', async () => {
    await host.ok.put(link.path, { availability: [{ weekday: 'monday', start: '21:00', end: '23:59' }] });
    expect(await link.starts()).toEqual(['21:00', '22:00', '23:00'].map(monday));
  });

  test("a preview gives the first week's slots under unsaved settings, to the link's owner alone", async () => {
    const preview = (by, input) =>
      by.graphql(
        `query ($guildId: ID!, $id: ID, $input: BookingLinkUpdateInput!) {
          guild(id: $guildId) { bookingLinkPreview(id: $id, input: $input) { start } }
        }`,
        { guildId: guild.id, id: link.id, input },
      );
    await newEvent(guild, {}, host);
    const availability = [{ weekday: 'MONDAY', start: '10:00', end: '12:00' }];
    const { data } = await preview(host, { availability, minimumNoticeMinutes: 44 * 24 * 60 });
    expect(data.guild.bookingLinkPreview).toEqual([{ start: monday('11:00') }]);
    expect(
      (await preview(host, { availability, slotDurationMinutes: 180 })).data.guild.bookingLinkPreview,
    ).toEqual([]);
    expect(await link.starts()).toHaveLength(7);
    expect(await preview(guild.owner, {})).toBeRefused('NOT_FOUND');
  });
});

describe('questions', () => {
  const questions = [
    { label: 'Your company?', required: true },
    { id: 'size', label: 'How many?', choices: ['One', 'More'] },
  ];

  test('are on the page, and their answers reach the host as they were asked', async () => {
    const saved = await host.ok.put(link.path, { description: 'Let us <b>talk</b>', questions });
    const page = await anonymous.ok.get(link.page);
    expect(page.link).toMatchObject({ description: 'Let us <b>talk</b>', questions: saved.questions });
    expect((await host.ok.put(link.path, { questions })).questions).toEqual(saved.questions);

    const company = { question_id: saved.questions[0].id, text: 'Acme' };
    const booking = await link.book(monday('10:00'), {
      answers: [{ question_id: 'size', text: 'More' }, company],
    });
    await host.ok.put(link.path, { questions: [] });
    const answers = [
      { ...company, label: 'Your company?' },
      { question_id: 'size', label: 'How many?', text: 'More' },
    ];
    expect((await host.ok.get(requests())).requests).toMatchObject([{ id: booking.id, answers }]);
    expect((await mailHeaded(hostAddress, 'Requested')).text).toContain('Your company?\nAcme');
  });

  test('a missing, unknown, doubled or unoffered answer books nothing', async () => {
    await host.ok.put(link.path, { questions });
    const size = { question_id: 'size', text: 'One' };
    for (const [answers, field] of [
      [undefined, 'answers'],
      [[{ question_id: 'age', text: '4' }], 'answers.0.question_id'],
      [[size, size], 'answers.1.question_id'],
      [[{ ...size, text: 'Three' }], 'answers.0.text'],
    ])
      expect(await link.request(monday('10:00'), { answers })).toBeRefused('VALIDATION_FAILED', field);
    expect((await host.ok.get(requests())).requests).toEqual([]);
    expect(await host.put(link.path, { questions: [questions[1], questions[1]] })).toBeRefused(
      'VALIDATION_FAILED',
      'questions.1.id',
    );
  });
});

describe('the host', () => {
  test('cancels with a reason that reaches the guest once, and frees the slot', async () => {
    const booking = await link.book(monday('10:00'));
    await booking.confirm();
    const cancel = (by) => by.post(`${requests()}/${booking.id}/cancel`, { reason: 'I am ill.' });
    expect(await cancel(guild.owner)).toBeRefused('NOT_FOUND');
    for (const { body } of await Promise.all([cancel(host), cancel(host)]))
      expect(body.status).toBe('cancelled');

    expect(await headingsOf(booking.email)).toEqual(['Cancelled', 'Confirmed', 'Requested']);
    const mail = await mailHeaded(booking.email, 'Cancelled');
    expect([mail.text, invitationIn(mail).method]).toEqual([expect.stringContaining('I am ill.'), 'CANCEL']);
    expect((await booking.read()).reason).toBe('I am ill.');
    expect(await link.starts()).toContain(monday('10:00'));
  });

  test('confirms only the start that they saw', async () => {
    const booking = await link.book(monday('10:00'));
    await booking.reschedule(monday('15:00'));
    expect(await booking.confirm(host, { start: monday('10:00') })).toBeRefused('VERSION_CONFLICT');
    expect((await booking.read()).status).toBe('rescheduled');
    expect((await booking.confirm(host, { start: '2027-03-01T16:00+01:00' })).body.status).toBe('confirmed');
  });

  test('and the guest each get mail in their own zone, which the guest may change with the time', async () => {
    await host.ok.put(`${guild.path}/members/${host.id}`, { timezone: 'Europe/Berlin' });
    const booking = await link.book(monday('10:00'), { timezone: 'Asia/Tokyo' });
    await booking.reschedule('2027-03-01T10:00', { timezone: 'America/New_York' });
    expect((await mailHeaded(booking.email, 'Rescheduled')).subject).toContain('10:00 (America/New_York)');
    expect((await mailHeaded(hostAddress, 'Rescheduled')).subject).toContain('16:00 (Europe/Berlin)');
  });

  test('lists upcoming bookings with the soonest first, and past ones with the latest first', async () => {
    const [, early, late] = await Promise.all(
      ['19T10', '18T10', '20T10'].map((at) => link.book(`2027-01-${at}:00Z`)),
    );
    const daysOf = async (period) => {
      const first = await host.ok.get(`${requests()}?period=${period}&limit=1`);
      const rest = first.next_cursor
        ? await host.ok.get(`${requests()}?period=${period}&after_cursor=${first.next_cursor}`)
        : { requests: [] };
      return [...first.requests, ...rest.requests].map(({ start }) => start.slice(8, 10));
    };
    expect([await daysOf('upcoming'), await daysOf('past')]).toEqual([['18', '19', '20'], []]);
    await service.travel(late.start);
    expect([await daysOf('upcoming'), await daysOf('past')]).toEqual([
      ['20'],
      ['19', early.start.slice(8, 10)],
    ]);
  });
});

test('both sides are reminded of a confirmed booking once: a day ahead, or an hour ahead if it was nearer', async () => {
  await service.travel('2027-02-01T09:00:00Z');
  const instant = await newLink(guild, { auto_confirm: true }, host);
  const [today, moved, cancelled] = await Promise.all(
    ['01T15', '03T10', '03T11'].map((at) => instant.book(`2027-02-${at}:00Z`)),
  );
  const waiting = await link.book('2027-02-03T12:00Z');
  await moved.reschedule('2027-02-04T10:00Z');
  await cancelled.cancel();
  const reminded = () =>
    Promise.all(
      [today.email, moved.email, cancelled.email, waiting.email, hostAddress].map(
        async (address) => (await headingsOf(address)).filter((heading) => heading === 'Reminder').length,
      ),
    );

  await service.travel(5 * HOUR);
  await service.travel(DAY);
  expect(await reminded()).toEqual([1, 0, 0, 0, 1]);
  await service.travel('2027-02-03T10:00:00Z');
  await service.travel(HOUR);
  expect(await reminded()).toEqual([1, 1, 0, 0, 2]);
  expect((await mailHeaded(moved.email, 'Reminder')).text).toContain(`token=${moved.token}`);
});
