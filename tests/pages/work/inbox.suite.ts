import { panelOf } from '../board-page';
import { button, choose, eventually, field, isInSight, see } from '../browser';
import { ask, dialogOf, expectSound, MARKUP, newTasks, sidebarOf } from './work-page';

export function inboxSuite({ service, signedIn }) {
  const expectBadge = (page, texts) =>
    eventually(() => sidebarOf(page).locator('.unread-count').allTextContents(), texts);
  const itemsOf = (page) => page.getByRole('list', { name: 'Notifications' }).getByRole('listitem');

  test('news arrives with a count; opening reads it, and a muted task falls silent', async () => {
    const guild = await service.guild();
    const me = await guild.member();
    const unread = async () =>
      (await ask(guild, 'notifications { unreadCount }', me)).notifications.unreadCount;
    const page = await signedIn(me, `/g/${guild.id}/inbox?unread`);
    await see(page, 'You have read everything');

    const task = await guild.newTask({ text: MARKUP, assigned_user_ids: [me.id] });
    await service.travel(1000);
    const comment = (text) => guild.owner.ok.post(`${guild.tasks}/${task.id}/comments`, { text });
    await comment(`Look ${MARKUP}`);
    await expectBadge(page, ['2 unread']);
    await see(page, `Owner commented: Look ${MARKUP}`);
    await expectSound(page);

    await page.keyboard.press('j');
    await expectBadge(page, ['1 unread']);
    await eventually(() => isInSight(panelOf(page).locator('.comment')), true);
    await choose(panelOf(page), 'Notifications', 'Muted');
    await button(page, `Unmute #${task.number}`).first().waitFor();
    await comment('Nobody hears this');
    await service.settle();
    expect(await unread()).toBe(1);
    expect(await itemsOf(page).count()).toBe(2);

    await page.keyboard.press('u');
    await expectBadge(page, ['2 unread']);
    await button(page, 'Mark all as read').click();
    await expectBadge(page, []);
    expect(await unread()).toBe(0);
  });

  test.each([
    ['an event', {}],
    ['a series', { repeat_interval_days: 7 }],
  ])('an invitation to %s opens it in the calendar', async (_, repeat) => {
    const guild = await service.guild();
    const me = await guild.member();
    const times = { start: '2031-06-10T10:00:00Z', end: '2031-06-10T11:00:00Z', ...repeat };
    const event = { title: 'Offsite', location: 'Boathouse', invitees: [me.id], ...times };
    await guild.owner.ok.post(`${guild.path}/events`, event);
    await service.settle();
    const page = await signedIn(me, `/g/${guild.id}/inbox`);
    await page.getByRole('link', { name: 'Offsite' }).click();
    await see(dialogOf(page), 'Boathouse');
    expect(new URL(page.url()).searchParams.get('date')).toBe('2031-06-10');
  });

  test('an address finds one on a later page, but not someone else’s; settings are saved', async () => {
    const guild = await service.guild();
    const me = await guild.member();
    const assigned = (text) => ({ text, assigned_user_ids: [me.id] });
    await guild.newTask(assigned('Oldest'));
    await service.travel(1000);
    const [oldest] = (await ask(guild, 'notifications { nodes { id } }', me)).notifications.nodes;
    await newTasks(
      guild,
      Array.from({ length: 55 }, (_, index) => assigned(`Task ${index}`)),
    );
    await service.settle();

    const address = `/g/${guild.id}/inbox/${oldest.id}`;
    await see(await signedIn(guild.owner, address), 'That notification is not in this list any more.');
    const page = await signedIn(me, address);
    await eventually(() => field(panelOf(page), 'Title').inputValue(), 'Oldest');
    await expectBadge(page, ['55 unread']);

    await button(page, 'Notification settings').click();
    await field(page, 'Comments by mail').uncheck();
    await button(dialogOf(page), 'Save').click();
    await see(page, 'Your notification settings are saved.');
    const { mail, chat } = (await ask(guild, 'notificationSettings { mail chat }', me)).notificationSettings;
    expect(chat.filter((kind) => !mail.includes(kind))).toEqual(['COMMENTED']);
  });
}
