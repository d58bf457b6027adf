import { busyEvent, ics } from '../calendar/feed-server';
import { newAddress, newLink } from '../calendar/support';
import { button, eventually, expectAccessible, field, loseAnswerTo, overflowOf, see } from './browser';

const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: 'dark', hasTouch: true };

export function hostingSuite({ service, visitor, signedIn, feeds }) {
  const section = (page, name) => page.getByRole('region', { name, exact: true });

  test('a guest is offered neither an outside meeting nor a day off, answers the questions, and hears why the host cancels', async () => {
    const guild = await service.guild();
    const host = await signedIn(guild.owner, '/account/booking');
    await button(host, 'Add a calendar').click();
    await field(host, 'Address').fill(feeds.publish('<html>').url);
    await field(host, 'Name (optional)').fill('Work');
    await button(host, 'Add calendar').click();
    await see(host, 'Address is not a calendar file');
    await field(host, 'Address').fill(
      feeds.publish(ics(busyEvent('2027-01-18T09:00Z', '2027-01-18T16:00Z'))).url,
    );
    await button(host, 'Add calendar').click();
    await see(section(host, 'Outside calendars'), 'read 2027-01-15');

    await button(host, 'New link').click();
    await field(host, 'Name').fill('Intro call');
    await field(host, 'Description (optional)').fill('Half an hour about <your> roof.');
    await button(host, 'Add a date').click();
    await field(host, 'Date').fill('2027-01-19');
    await button(host, 'Add a question').click();
    await field(host, 'Question').fill('Which roof?');
    await field(host, 'Choices').fill('Flat\nPitched\n');
    await field(host, 'Must be answered').check();
    await eventually(
      () => section(host, 'Preview').getByRole('heading', { level: 4 }).allTextContents(),
      ['Friday, 2027-01-15', 'Monday, 2027-01-18', 'Wednesday, 2027-01-20', 'Thursday, 2027-01-21'],
    );
    await expectAccessible(host);
    await button(host, 'Create link').click();

    const guest = await visitor({ timezoneId: 'America/New_York' });
    await guest.goto(await field(host, 'Address of Intro call').inputValue());
    await see(guest, 'Half an hour about <your> roof.');
    await button(guest, 'Monday 18 January').click();
    expect(await guest.getByRole('group', { name: 'Times' }).getByRole('button').allTextContents()).toEqual([
      '11:00',
      '11:30',
    ]);
    expect(await button(guest, 'Tuesday 19 January').isDisabled()).toBe(true);
    await button(guest, '11:00').click();
    const email = newAddress();
    await field(guest, 'Name').fill('Ida');
    await field(guest, 'Email').fill(email);
    await field(guest, 'Which roof?').selectOption('Flat');
    await guest.reload();
    await button(guest, 'Book this time').click();

    await see(section(host, 'Requests'), 'Ida · 2027-01-18 16:00');
    await button(host, 'Confirm').click();
    await see(section(host, 'Bookings'), 'Flat');
    await button(host, 'Cancel').click();
    await field(host, 'Reason (optional)').fill('It is raining.');
    await host.reload();
    await button(host, 'Cancel').click();
    await button(host, 'Cancel booking').click();
    await see(host, 'No booking is coming up.');
    await button(host, 'Called off').click();
    await see(host, 'It is raining.');

    await guest.reload();
    await see(guest, 'It is raining.');
    const mails = await service.mailTo(email);
    expect(mails.find(({ subject }) => subject.startsWith('Cancelled')).text).toContain('It is raining.');
  });

  test('on a phone, the editor warns of night hours and of no slots, and keeps its draft when the permission goes', async () => {
    const guild = await service.guild();
    const member = await guild.member();
    await newLink(guild, {}, member);
    const page = await signedIn(member, '/account/booking', PHONE);
    await button(page, 'Edit Call').click();
    await field(page, 'From').first().fill('13:00');
    await field(page, 'Until').first().fill('05:00');
    await see(page, 'These hours run through the night');
    await button(page, 'Add a date').click();
    await button(page, 'Add hours on this date').click();
    await field(page, 'Minutes from one start to the next').fill('20');
    await see(section(page, 'Preview'), '13:20');
    await field(page, 'Minutes').fill('1200');
    await see(section(page, 'Preview'), 'Guests would find no free time.');
    expect(await overflowOf(page)).toBe(0);
    await page.reload();
    await button(page, 'Edit Call').click();
    await see(section(page, 'Preview'), 'Guests would find no free time.');
    expect(await field(page, 'Until').first().inputValue()).toBe('05:00');

    await button(page, 'Remove this date').click();
    await guild.close();
    await button(page, 'Save link').click();
    await see(page.getByRole('alert'), 'You do not have permission to manage booking links');
    expect(await field(page, 'Minutes').inputValue()).toBe('1200');
  });

  test('a page opens at the first month with a slot, and says so if there is none', async () => {
    const guild = await service.guild();
    const page = await visitor();
    await page.goto((await newLink(guild, { minimum_notice_minutes: 140 * 24 * 60 })).url);
    await see(page, 'June 2027');
    await button(page, '14:00').waitFor();
    await page.goto((await newLink(guild, { availability: [] })).url);
    await see(page, 'There is no free time at present');
  });

  test('a request that has moved unseen is shown first, and a lost answer confirms it once', async () => {
    const guild = await service.guild();
    const booking = await (await newLink(guild)).book('2027-01-18T10:00Z');
    const page = await signedIn(guild.owner, '/account/booking', PHONE);
    await see(page, 'Guest · 2027-01-18 10:00');
    // The guest's move comes between the click and its arrival.
    await page.route('**/graphql', async (route) => {
      if (route.request().postData().includes('10:00:00')) await booking.reschedule('2027-01-18T15:00Z');
      await route.fallback();
    });
    await button(page, 'Confirm').click();
    await see(page, 'Guest has asked for another time, so nothing was confirmed.');
    await see(page, 'Guest · 2027-01-18 15:00');
    expect((await booking.read()).status).toBe('rescheduled');

    await loseAnswerTo(page, 'ConfirmBooking');
    await button(page, 'Confirm').click();
    await see(section(page, 'Bookings'), 'Guest · 2027-01-18 15:00');
    expect(
      (await service.mailTo(booking.email)).filter(({ subject }) => /^Confirmed/.test(subject)),
    ).toHaveLength(1);
  });
}
