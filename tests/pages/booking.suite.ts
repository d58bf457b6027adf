import { button, eventually, expectAccessible, field, loseAnswerTo, overflowOf, see } from './browser';

const MONDAY_AT_NINE = '2027-01-18T09:00:00.000Z';

const ONE_PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export function bookingSuite({ service, visitor, signedIn }) {
  async function newLink(fields) {
    const guild = await service.guild();
    const link = await guild.owner.ok.post(`/calendar/booking-links/${guild.id}`, {
      name: 'Intro call',
      slot_duration_minutes: 30,
      ...fields,
    });
    return { guild, link };
  }

  const requestsIn = async (guild) =>
    (await guild.owner.ok.get(`/calendar/booking-links/${guild.id}/requests`)).requests;

  async function request(page, time, email) {
    await button(page, time).click();
    await field(page, 'Name').fill('Guest');
    await field(page, 'Email').fill(email);
    await button(page, 'Book this time').click();
  }

  test('a guest in another zone books, the host confirms, and the guest reschedules and cancels', async () => {
    const guild = await service.guild();
    const host = await signedIn(guild.owner, '/account/settings');
    await field(host, 'Time zone').selectOption('Europe/Berlin');
    await field(host, 'Dates').selectOption('dd.MM.yyyy');
    await button(host, 'Save settings').click();
    await see(host, 'The settings are saved.');
    await host.getByRole('link', { name: 'Booking' }).click();
    await button(host, 'New link').click();
    await field(host, 'Name').fill('Intro call');
    await button(host, 'Create link').click();

    const guest = await visitor({ timezoneId: 'Asia/Tokyo', viewport: { width: 360, height: 740 } });
    const loaded = [];
    guest.on('request', (each) => loaded.push(each.url()));
    await guest.goto(await field(host, 'Address of Intro call').inputValue());
    await button(guest, 'Monday 18 January').click();
    await expectAccessible(guest);
    expect(await overflowOf(guest)).toBe(0);
    // Nine in the morning in Berlin.
    await request(guest, '17:00', 'guest@example.com');
    await see(guest, 'Waiting for the host to confirm');
    await see(guest, 'Monday, 18.01.2027, 17:00 – 17:30');

    await see(host, 'Guest · 18.01.2027 09:00');
    await button(host, 'Confirm').click();
    await see(host, 'No request is waiting for you.');
    await host.getByRole('link', { name: 'Calendar feed' }).click();
    expect(await service.anonymous.ok.get(await field(host, 'Feed address').inputValue())).toContain(
      'Intro call',
    );

    await guest.reload();
    await see(guest, 'Your booking is confirmed');
    await button(guest, 'Reschedule').click();
    await button(guest, 'Next month').click();
    await button(guest, 'Tuesday 2 February').click();
    await button(guest, '18:30').click();
    await field(guest, 'Time zone').selectOption('Asia/Seoul');
    await button(guest, 'Move the booking').click();
    await see(guest, 'Waiting for the host to confirm the new time');
    expect(await requestsIn(guild)).toMatchObject([
      { status: 'rescheduled', start: '2027-02-02T09:30:00.000Z', timezone: 'Asia/Seoul' },
    ]);

    await button(guest, 'Cancel booking').click();
    await button(guest, 'Yes, cancel it').click();
    await see(guest, 'This booking is cancelled');
    expect(loaded.filter((url) => /book-page/.test(url))).not.toEqual([]);
    expect(loaded.filter((url) => /board-page|account-page|dialog|popover/.test(url))).toEqual([]);
  });

  test('a guest chooses a host, and the owner declines the request, edits the link and deletes it', async () => {
    const { guild, link } = await newLink();
    const links = `/calendar/booking-links/${guild.id}`;
    const colleague = await guild.member({ name: 'Colleague' });
    await colleague.ok.put(`${guild.path}/members/${colleague.id}`, { bookable: true });
    const host_user_ids = [guild.owner.id, colleague.id];
    await guild.owner.ok.put(`${links}/${link.id}`, { host_user_ids });

    const page = await signedIn(guild.owner, link.url);
    await field(page, 'With').selectOption('Colleague');
    await request(page, '14:00', 'choosy@example.com');
    await see(page, 'Waiting for the host to confirm');
    await see(page, 'Colleague');

    await page.goto('/account/booking');
    await button(page, 'Decline').click();
    await button(page, 'Decline request').click();
    await see(page, 'No request is waiting for you.');
    await button(page, 'Edit Intro call').click();
    await field(page, 'Minutes').fill('45');
    await button(page, 'Remove these hours').first().click();
    await button(page, 'Save link').click();
    await see(page, '45 minutes');
    expect((await guild.owner.ok.get(links)).booking_links).toEqual([
      expect.objectContaining({ host_user_ids, availability: link.availability.slice(1) }),
    ]);
    await button(page, 'Delete Intro call').click();
    await button(page, 'Delete link').click();
    await see(page, 'You have no booking links.');

    await page.goBack();
    await see(page, 'The host declined this request');
  });

  test('a slot that was taken meanwhile gives a message and fresh slots, and keeps what was typed', async () => {
    const { link } = await newLink();
    const page = await visitor();
    await page.goto(link.url);
    await button(page, 'Monday 18 January').click();
    await service.anonymous.ok.post(`/calendar/booking/${link.calendarKey}/request`, {
      name: 'Quicker',
      email: 'quicker@example.com',
      start: MONDAY_AT_NINE,
    });

    await request(page, /^0?9:00$/, 'slower@example.com');
    await see(page.getByRole('alert'), 'Someone else has just taken that time');
    const first = page.getByRole('group', { name: 'Times' }).getByRole('button').first();
    await eventually(() => first.textContent(), expect.stringMatching(/^0?9:30$/));
    await first.click();
    expect(await field(page, 'Email').inputValue()).toBe('slower@example.com');

    await page.goto('/book/no-such-link');
    await see(page, 'This booking link no longer works');
  });

  test("the page wears its domain's name, colour and logo, and stays readable with a pale colour", async () => {
    const { guild, link } = await newLink();
    const domains = `${guild.path}/pages/domains`;
    const { id } = await guild.owner.ok.post(domains, {
      domain: 'book.example.com',
      name: 'Studio',
      primary_color: '#ffd400',
    });
    const form = new FormData();
    form.set('file', new Blob([Buffer.from(ONE_PIXEL, 'base64')]), 'logo.png');
    await guild.owner.ok.post(`${domains}/${id}/assets/logo`, form);

    const page = await visitor();
    await page.goto(`${link.url}?page_domain=book.example.com`);
    const chosenDay = page.getByRole('button', { pressed: true });
    expect(await chosenDay.evaluate((day) => getComputedStyle(day).backgroundColor)).toBe('rgb(255, 212, 0)');
    expect(await page.title()).toBe('Intro call · Studio');
    await eventually(() => page.locator('.brand-logo').evaluate((logo) => logo.naturalWidth), 1);
    await expectAccessible(page);
  });

  test('a guest who must verify their address carries on from the mailed link', async () => {
    const { link } = await newLink({ require_email_verification: true, auto_confirm: true });
    const page = await visitor();
    await page.goto(link.url);
    await request(page, '14:00', 'careful@example.com');
    await see(page, 'The link could not be mailed');

    const [mail] = await service.mailTo('careful@example.com');
    const [verification] = mail.text.match(/http\S+/);
    await page.goto(verification);
    await see(page, 'Friday, 2027-01-15, 14:00 – 14:30');
    await see(page, 'Your address is verified. One step is left.');
    await field(page, 'Email').fill('other@example.com');
    await see(page, 'You will get a link to verify it.');
    expect(await page.getByText('Your address is verified').count()).toBe(0);
    await field(page, 'Email').fill('careful@example.com');
    await button(page, 'Book this time').click();
    await see(page, 'Your booking is confirmed');

    const elsewhere = await visitor();
    await elsewhere.goto(verification);
    await see(elsewhere, 'Your address is verified. Now choose a time.');
    const dead = await elsewhere.goto(verification.replace(/.{12}$/, '000000000000'));
    expect(dead.status()).toBe(404);
    await see(elsewhere, 'This link no longer works');
    await elsewhere.getByRole('link', { name: 'Back to the booking page' }).click();
    await button(elsewhere, '15:00').waitFor();
  });

  test('typing outlives Back and a reload, and a lost answer leads to the one booking that it made', async () => {
    const { guild, link } = await newLink();
    const page = await visitor();
    await page.goto(link.url);
    await button(page, '13:00').click();
    await field(page, 'Name').fill('Ida');
    await button(page, 'Back').click();
    await button(page, '13:30').click();
    await field(page, 'Notes (optional)').fill('About the roof');
    await page.goBack();
    await button(page, '14:00').click();
    await field(page, 'Email').fill('ida@example');
    await button(page, 'Book this time').click();
    await see(page.getByRole('alert'), /^Email must/);
    await field(page, 'Email').fill('ida@example.com');

    await loseAnswerTo(page, 'Book');
    await button(page, 'Book this time').click();
    await see(page.getByRole('alert'), 'it is not known whether the time is booked');
    await page.reload();
    await button(page, 'Book this time').click();
    await see(page, 'Waiting for the host to confirm');
    expect(await requestsIn(guild)).toMatchObject([
      { name: 'Ida', notes: 'About the roof', start: '2027-01-15T14:00:00.000Z' },
    ]);
  });

  test("a double click confirms one request, whose time is shown in the host's own zone", async () => {
    const { guild, link } = await newLink();
    for (const start of [MONDAY_AT_NINE, '2027-01-18T10:00:00Z'])
      await service.anonymous.ok.post(`/calendar/booking/${link.calendarKey}/request`, {
        name: 'Guest',
        email: 'twice@example.com',
        start,
      });
    const page = await signedIn(guild.owner, '/account');
    await field(page, /^Your zone in/).selectOption('Europe/Berlin');
    await button(page, 'Save time zone').click();
    await see(page, 'Your time zone is saved.');
    await page.goto('/account/booking');
    await see(page, 'Guest · 2027-01-18 10:00');

    // The second half of the click comes once the next row has slid under the pointer.
    await button(page, 'Confirm').first().click();
    await see(page, 'Confirmed for Guest: 2027-01-18 10:00.');
    await button(page, 'Decline').nth(1).waitFor({ state: 'detached' });
    const sent = [];
    page.on('request', (each) => sent.push(each.postData()));
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button(page, 'Decline').click();
    await button(page, 'Go back').waitFor();
    expect(sent.join()).not.toContain('ConfirmBooking');
    expect((await requestsIn(guild)).map(({ status }) => status)).toEqual(['confirmed', 'pending']);
  });
}
