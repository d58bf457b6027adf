import { busyEvent, ics } from '../calendar/feed-server';
import { agenda, newEvent, newLink } from '../calendar/support';
import { button, eventually, expectAccessible, field, loseAnswerTo, overflowOf, pick, see } from './browser';

const entries = (page, title) => page.locator('.entry', { hasText: title });
const dialog = (page) => page.getByRole('dialog').last();
const closed = (page) => page.getByRole('dialog').first().waitFor({ state: 'detached' });
const march = async (guild) =>
  (await agenda(guild, '2027-03-01', '2027-03-31')).map(({ start }) => start.slice(5, 16));

async function drag(page, entry, date) {
  await entry.hover();
  await page.mouse.down();
  const { x, y, width, height } = await page.locator(`[role=cell][data-date="${date}"]`).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
  await page.mouse.up();
}

export function calendarSuite({ service, signedIn, feeds }) {
  const open = (guild, user, query = '', options = {}) =>
    signedIn(user, `/g/${guild.id}/calendar?date=2027-03-01${query}`, options);

  test("a series is made in the member's zone, once despite a reload and a lost answer, and its invitee answers live", async () => {
    const guild = await service.guild();
    const ada = await guild.member({ name: 'Ada' });
    await guild.owner.ok.put(`${guild.path}/members/${guild.owner.id}`, { timezone: 'Europe/Berlin' });
    const [page, adas] = await Promise.all([open(guild, guild.owner), open(guild, ada)]);
    await button(page, 'New event').click();
    await field(page, 'Title').fill('<b>Planning</b>');
    await field(page, 'Start time').fill('14:00');
    expect(await field(page, 'End time').inputValue()).toBe('15:00');
    await field(page, 'Repeats').selectOption('weekly');
    await field(page, 'Tue').check();
    await field(page, 'Times in all').fill('5');
    await pick(page, 'Invite', 'Ada');
    await loseAnswerTo(page, 'CreateEvent');
    await button(page, 'Create event').click();
    await see(page, 'It is safe to try again.');
    await page.reload();
    await button(page, 'Create event').dblclick();
    await closed(page);
    expect(await march(guild)).toEqual([
      '03-02T13:00',
      '03-09T13:00',
      '03-16T13:00',
      '03-23T13:00',
      '03-30T12:00',
    ]);

    await entries(adas, '<b>Planning</b>').nth(1).click();
    await entries(page, 'Planning').nth(1).click();
    await see(adas, 'Tue 9 Mar 2027, 13:00 – 14:00');
    await see(page, 'Tue 9 Mar 2027, 14:00 – 15:00');
    await see(page, 'Every week on Tue, 5 times');
    await button(adas, 'Accept').click();
    await see(dialog(page), 'Accepted');
    await field(adas, 'Answer for').selectOption('THIS');
    await button(adas, 'Decline').click();
    await see(dialog(page), 'Declined');
    await adas.goBack();
    await closed(adas);
    expect(await adas.locator('.entry.declined').count()).toBe(1);
  });

  test('an occurrence is dragged, edited and deleted with the choice of which, and a failed drag is taken back', async () => {
    const guild = await service.guild();
    await newEvent(guild, { title: 'Review', rrule: 'FREQ=WEEKLY;BYDAY=MO;COUNT=4' });
    await newEvent(guild, { title: 'Leave', start: '2027-03-26', end: '2027-03-26' });
    const page = await open(guild, guild.owner);
    await drag(page, entries(page, 'Review').nth(1), '2027-03-10');
    await button(page, 'Move').click();
    await closed(page);
    await drag(page, entries(page, 'Review').nth(2), '2027-03-16');
    await field(page, 'What to move').selectOption('FOLLOWING');
    await button(page, 'Move').click();
    await closed(page);
    await drag(page, entries(page, 'Leave'), '2027-03-25');
    await eventually(
      () => march(guild),
      ['03-01T10:00', '03-10T10:00', '03-16T10:00', '03-23T10:00', '03-25T00:00'],
    );

    await entries(page, 'Review').nth(3).click();
    await button(page, 'Edit').click();
    await field(page, 'Title').fill('Retro');
    await field(page, 'Change').selectOption('ALL');
    await button(page, 'Save event').click();
    await eventually(() => entries(page, 'Retro').count(), 2);
    await entries(page, 'Review').first().click();
    await button(page, 'Delete').click();
    await button(page, 'Delete event').click();
    await eventually(() => entries(page, 'Review').count(), 1);

    await page.route('**/graphql', (route) => route.abort());
    await drag(page, entries(page, 'Leave'), '2027-03-05');
    await see(page, 'Moving “Leave”');
    await entries(page.locator('[data-date="2027-03-25"]'), 'Leave').waitFor();
  });

  test('what is typed stays when the event is changed or deleted elsewhere, or the permission is taken away', async () => {
    const guild = await service.guild();
    const member = await guild.member();
    const event = await newEvent(guild, { title: 'Lunch' }, member);
    const path = `${guild.path}/events/${event.id}`;
    const page = await open(guild, member, `&event=${event.id}&edit=yes`);
    await field(page, 'Description').fill('Bring the plans');
    await member.ok.put(path, { ...event, location: 'Canteen' });
    await eventually(() => field(page, 'Location').inputValue(), 'Canteen');
    await member.ok.delete(path);
    await see(page, 'This event has been deleted or moved');
    expect(await field(page, 'Description').inputValue()).toBe('Bring the plans');

    await button(page, 'Cancel').click();
    await button(page, 'New event').click();
    await field(page, 'Title').fill('Dinner');
    await guild.close();
    await button(page, 'Create event').click();
    await dialog(page).getByRole('alert').waitFor();
    expect(await field(page, 'Title').inputValue()).toBe('Dinner');
    await button(page, 'Close').click();
    await button(page, 'New event').waitFor({ state: 'detached' });
  });

  test('a dark phone lists deadlines, bookings and outside busy times as they come, and makes an all-day event', async () => {
    const guild = await service.guild();
    const phone = {
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      isMobile: true,
      colorScheme: 'dark',
    };
    const page = await open(guild, guild.owner, '', phone);
    await see(page, 'Nothing is on this month.');
    await guild.newTask({ text: 'Ship it', assigned_user_ids: [guild.owner.id], deadline: '2027-03-04' });
    await (await newLink(guild)).book('2027-03-02T10:00:00Z', { name: 'Grace' });
    const { url } = feeds.publish(ics(busyEvent('2027-03-03T08:00Z', '2027-03-03T09:00Z')));
    await guild.owner.ok.post(`${guild.path}/outside-calendars`, { url, name: 'Home' });
    await entries(page, 'Busy: Home').waitFor();
    await button(page, 'New event').tap();
    await field(page, 'Title').fill('Leave');
    await field(page, 'All day').check();
    await field(page, 'End').fill('2027-03-02');
    expect(await overflowOf(page)).toBe(0);
    await button(page, 'Create event').tap();
    await eventually(() => entries(page, 'Leave').count(), 2);
    await expectAccessible(page);
    expect(await overflowOf(page)).toBe(0);

    await page.locator('.entry.booked').tap();
    await see(page, 'Requested by Grace');
    await button(page, 'Close').tap();
    await entries(page, 'Due: Ship it').tap();
    await page.waitForURL(/\/task\//);
  });
}
