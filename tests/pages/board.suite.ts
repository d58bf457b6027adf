import { race } from '../support/waiting';
import { card, column, drag, dragByTouchToEnd, expectCards, isLive, panelOf } from './board-page';
import { button, eventually, expectAccessible, field, see, pick } from './browser';
import { sampleBoard } from './sample-board';

export function boardSuite({ service, signedIn }) {
  async function boardWith(...texts) {
    const guild = await service.guild();
    const made = [];
    for (const text of texts) made.push(await guild.newTask({ text }));
    return { ...guild, made };
  }

  test('a drag in one browser appears in another, and both carry on after a restart', async () => {
    const guild = await boardWith('First', 'Second', 'Third');
    const pages = [await signedIn(guild.owner), await signedIn(await guild.member())];
    const [mine, theirs] = pages;
    await Promise.all(pages.map(isLive));

    await drag(mine, card(mine, 'Second'), column(mine, 'In progress').locator('.cards'));
    for (const page of pages) await expectCards(page, 'In progress', ['Second']);

    await service.node.stop();
    await see(theirs, 'Offline. Reconnecting…');
    await service.start(service.options);
    await Promise.all(pages.map(isLive));

    await drag(theirs, card(theirs, 'Third'), card(theirs, 'Second'));
    await expectCards(mine, 'In progress', ['Third', 'Second']);
    await mine.reload();
    await expectCards(mine, 'In progress', ['Third', 'Second']);
    await expectCards(mine, 'To do', ['First']);
  });

  test('on a phone a held card is carried to a column out of sight, a tap opens it, and Back saves and closes it', async () => {
    const guild = await boardWith('Carried');
    const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
    const page = await signedIn(guild.owner, '/', phone);
    await isLive(page);
    await dragByTouchToEnd(page, card(page, 'Carried'));
    const stored = () => guild.owner.ok.get(`${guild.tasks}/${guild.made[0].id}`);
    await eventually(async () => (await stored()).status, 2);
    await card(page, 'Carried').tap();
    await field(panelOf(page), 'Description').fill('Half a thought');
    await page.goBack();
    await panelOf(page).waitFor({ state: 'detached' });
    await eventually(async () => (await stored()).description, 'Half a thought');
  });

  test('after a lost connection it resumes from its cursor, without reading the board again', async () => {
    const guild = await boardWith('Stays', 'Goes', 'Moves');
    const page = await signedIn(guild.owner);
    await isLive(page);
    await page.context().setOffline(true);
    await see(page, 'Offline. Reconnecting…');

    await guild.owner.ok.delete(`${guild.tasks}/${guild.made[1].id}`);
    await guild.owner.ok.put(`${guild.tasks}/${guild.made[2].id}`, { status: 2 });
    await guild.newTask({ text: 'Arrives' });
    const asked = [];
    page.on('request', (request) => asked.push(request.postData()));
    await page.context().setOffline(false);

    await expectCards(page, 'To do', ['Stays', 'Arrives']);
    await expectCards(page, 'Done', ['Moves']);
    expect(asked.join()).not.toContain('query Tasks');
  });

  test('a change shows before it is answered, and is taken back with the reason when refused', async () => {
    const guild = await boardWith('Moved by keys');
    const page = await signedIn(guild.owner);
    await isLive(page);

    await card(page, 'Moved by keys').press('Space');
    await page.locator('.card.lifted').waitFor();
    await page.keyboard.press('ArrowRight');
    await page.locator('.cards.target').nth(0).waitFor();
    await page.keyboard.press('Space');
    await expectCards(page, 'In progress', ['Moved by keys']);
    await card(page, 'Moved by keys').and(page.locator(':focus')).waitFor();
    await eventually(async () => (await guild.owner.ok.get(`${guild.tasks}/${guild.made[0].id}`)).status, 1);

    const held = new Promise((hold) => page.route('/graphql', hold, { times: 1 }));
    const tooLong = 'word '.repeat(500).trim();
    const input = field(page, 'Add a task to To do');
    await input.fill(tooLong);
    await input.press('Enter');
    await expectCards(page, 'To do', [tooLong]);
    await (await held).continue();
    await see(page.getByRole('alert'), /Not saved.*2,?000/);
    await expectCards(page, 'To do', []);
    expect(await input.inputValue()).toBe(tooLong);

    await input.fill('Short enough');
    await input.press('Enter');
    await see(card(page, 'Short enough'), '#2');
    await expectCards(page, 'To do', ['Short enough']);
  });

  test('it filters, searches, switches, edits and makes projects, and axe finds nothing serious', async () => {
    const guild = await sampleBoard(service);
    const other = await guild.newProject({ name: 'Operations' });
    await guild.newTask({ text: 'Elsewhere', project_id: other.id });
    const page = await signedIn(guild.owner);
    await isLive(page);
    await expectAccessible(page);

    await pick(page, 'Label', 'Bug');
    await see(page, '2 of 13');
    await button(page, 'Overdue').click();
    await see(page, '1 of 13');
    await button(page, 'Clear').click();

    // These words are only in a description.
    await field(page, 'Search tasks').fill('second step');
    await expectCards(page, 'In progress', ['Redesign the first-run tour']);
    await expectCards(page, 'To do', []);

    await page.getByRole('link', { name: 'Operations' }).click();
    await expectCards(page, 'To do', ['Elsewhere']);
    await button(page, 'Project settings').click();
    await field(page, 'Column name').first().fill('Inbox');
    await button(page, 'Add a column').click();
    await field(page, 'Column name').nth(2).fill('Review');
    await button(page, 'Move Review earlier').click();
    await button(page, 'Save project').click();
    await expectCards(page, 'Inbox', ['Elsewhere']);
    expect(await page.locator('.column h2').allTextContents()).toEqual([
      'Inbox',
      'Review',
      'In progress',
      'Done',
    ]);

    await button(page, 'New project').click();
    await field(page, 'Name').fill('Hiring');
    await button(page, 'Create project').click();
    await page.getByRole('heading', { name: 'Hiring' }).waitFor();
  });

  test('it offers only what the member may do, and follows a change of their rights', async () => {
    const guild = await boardWith('Look only');
    await guild.close();
    const viewer = await guild.member({ preset: 'viewer' });
    const page = await signedIn(viewer);
    await card(page, 'Look only').click();
    await see(panelOf(page), 'No comments.');

    expect(await page.locator('[data-rfd-drag-handle-draggable-id], .quick-add').count()).toBe(0);
    expect(await button(page, /New project|Project settings|Move to the bin|^Comment$/).count()).toBe(0);
    expect(await field(page, 'Title').isEditable()).toBe(false);
    expect(await field(page, 'Column').isDisabled()).toBe(true);

    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: viewer.id, preset: 'member' });
    await button(page, 'Move to the bin').waitFor();
    await guild.owner.ok.delete(`${guild.path}/members/${viewer.id}`);
    await see(page, 'You are not a member of this workspace');
    expect(await card(page, 'Look only').count()).toBe(0);
  });

  test('a session that is ended elsewhere leads to sign-in', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, `/g/${guild.id}/project/default`);
    await isLive(page);
    await service.operator.ok.put(`/users/${guild.owner.id}`, { disabled: true });
    await see(page, 'Sign in to Guildhall');
    expect(new URL(page.url()).searchParams.get('next')).toBe(`/g/${guild.id}/project/default`);
  });

  test('a board of several pages is read whole, and only the cards in sight are drawn', async () => {
    const guild = await service.guild();
    await race(120, (index) => guild.newTask({ text: `Task ${index}` }));
    await guild.newTask({ text: 'The last' });
    const page = await signedIn(guild.owner);
    await see(column(page, 'To do').locator('header'), '121');
    expect(await page.locator('.card').count()).toBeLessThan(30);
    await column(page, 'To do')
      .locator('.cards')
      .evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await card(page, 'The last').waitFor();
  });
}
