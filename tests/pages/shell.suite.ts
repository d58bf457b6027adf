import { until } from '../support/waiting';
import { card, expectCards, isLive, panelOf } from './board-page';
import { button, enter, eventually, expectAccessible, field, isInSight, option, see } from './browser';

export function shellSuite({ service, signedIn, visitor }) {
  const pathOf = (page) => new URL(page.url()).pathname;

  test('a task has an address by its number, the released addresses lead there, and one connection serves all pages', async () => {
    const guild = await service.guild({ id: `team:${Date.now()}@chat` });
    const home = `/g/${encodeURIComponent(guild.id)}`;
    const other = await guild.newProject({ name: 'Operations' });
    await guild.newTask({ text: 'At home' });
    const task = await guild.newTask({ text: 'Elsewhere', project_id: other.id });
    const page = await signedIn(guild.owner, task.url);
    await see(panelOf(page), 'Operations · #2');
    await page.keyboard.press('Escape');
    await eventually(() => pathOf(page), `${home}/project/${other.id}`);
    await card(page, 'Elsewhere').click();
    await eventually(
      async () => [pathOf(page), await page.title()],
      [`${home}/task/2`, '#2 Elsewhere · Guildhall'],
    );

    let sockets = 0;
    page.on('websocket', () => sockets++);
    await page.goto(`/?guild=${encodeURIComponent(guild.id)}&project=default`);
    await expectCards(page, 'To do', ['At home']);
    for (const [name, heading] of [
      ['Settings', 'Profile'],
      ['Members', 'Members'],
      ['Back to the workspace', 'General'],
      ['Operations', 'Operations'],
    ]) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.getByRole('heading', { name: heading, level: 1 }).waitFor();
    }
    await expectCards(page, 'To do', ['Elsewhere']);
    await isLive(page);
    expect(sockets).toBe(1);

    await page.goto(`${home}/task/99`);
    await see(page, 'This task was deleted, or you may not see it');
    await page.goto(`/g/${(await service.guild()).id}/task/1`);
    await see(page, 'You are not a member of this workspace');
  });

  test('a group of the sidebar stays folded', async () => {
    const page = await signedIn((await service.guild()).owner);
    const calendar = page.getByRole('link', { name: 'Calendar', exact: true });
    await calendar.waitFor();
    await page.locator('summary', { hasText: 'Workspace' }).press('Enter');
    await eventually(() => page.evaluate(() => localStorage['guildhall.sidebar Workspace']), 'folded');
    await page.reload();
    await page.getByRole('link', { name: 'General' }).waitFor();
    expect(await calendar.count()).toBe(0);
  });

  test('the palette finds tasks in any project by number, text or comment, and runs commands', async () => {
    const guild = await service.guild();
    const other = await guild.newProject({ name: 'Operations' });
    await guild.owner.ok.post(`${guild.path}/tasks/batch`, {
      create: Array.from({ length: 12 }, (_, index) => ({
        text: `Chore ${'abcdefghijkl'[index]}`,
        project_id: 'default',
      })),
    });
    const far = await guild.newTask({ text: 'Renew the domain', project_id: other.id });
    await guild.owner.ok.post(`${guild.tasksOf(other.id)}/${far.id}/comments`, {
      text: 'The registrar wants a fax.',
    });
    const page = await signedIn(guild.owner);
    await card(page, 'Chore a').waitFor();
    const results = page.getByRole('menuitem');
    async function find(text, first) {
      await page.keyboard.press('Control+k');
      await field(page, 'Search or run a command').pressSequentially(text);
      await results
        .first()
        .and(page.locator('[data-focused]', { hasText: first }))
        .waitFor();
    }

    await field(page, 'Search tasks').fill('#1');
    await expectCards(page, 'To do', ['Chore a']);
    await enter(field(page, 'Add a task to To do'), 'Out of sight');
    await button(page, 'Show it').click();
    await card(page, 'Chore b').waitFor();

    await find('#12', '#12 Chore l');
    expect(await isInSight(page.getByRole('dialog'))).toBe(true);
    await page.keyboard.press('Backspace');
    await see(results.first(), '#1 Chore a');
    await page.keyboard.press('Enter');
    await see(panelOf(page), '· #1');
    await find('registrar', '#13 Renew the domain');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await see(panelOf(page), 'Operations · #13');
    await find('the bin', 'Move the task to the bin');
    await page.keyboard.press('Enter');
    await see(page, '#13 is in the bin.');
    await button(page, 'Undo').click();
    await expectCards(page, 'To do', ['Renew the domain']);
  });

  test('a task is added, opened, edited and closed by the keyboard alone', async () => {
    const guild = await service.guild();
    await guild.member({ name: 'Chloé' });
    const page = await signedIn(guild.owner);
    await field(page, 'Add a task to To do').waitFor();
    const { keyboard } = page;
    await keyboard.press('c');
    await keyboard.type('Keys such as j and s stay text\n');
    await see(card(page, 'stay text'), '#1');
    await field(page, 'Add a task to To do').blur();
    await keyboard.press('j');
    await panelOf(page).and(page.locator(':focus')).waitFor();
    await keyboard.press('p');
    await option(page, 'Normal').and(page.locator(':focus')).waitFor();
    for (const key of ['ArrowUp', 'Enter']) await keyboard.press(key);
    await see(card(page, 'stay text'), 'High');
    await keyboard.press('a');
    await field(page, 'Find').pressSequentially('chloex');
    for (const key of ['Backspace', 'Enter']) await keyboard.press(key);
    await card(page, 'stay text').getByRole('img', { name: 'Chloé' }).waitFor({ state: 'attached' });
    await keyboard.press('Escape');
    await page.getByRole('listbox').waitFor({ state: 'detached' });
    await keyboard.press('e');
    await keyboard.type('By keys');
    await keyboard.press('Escape');
    await panelOf(page).waitFor({ state: 'detached' });
    await eventually(
      async () => (await guild.owner.ok.get(guild.tasks)).tasks,
      [
        expect.objectContaining({
          text: 'Keys such as j and s stay text',
          description: 'By keys',
          priority: 2,
        }),
      ],
    );
    await keyboard.press('?');
    await see(page.getByRole('dialog'), 'Next task');
  });

  test('on a phone the sidebar is a drawer, long names are whole, "Offline" stays in sight and targets are 44 px', async () => {
    const guild = await service.guild();
    const long = 'Waiting for the customer to answer our second reminder';
    const project = await guild.newProject({ name: 'Support', columns: [long, 'Doing', 'Done'] });
    await guild.newTask({ text: 'Call back', project_id: project.id, subtasks: ['Dial'] });
    const page = await signedIn(guild.owner, '/', {
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      isMobile: true,
    });
    await isLive(page);
    await button(page, 'Menu').tap();
    expect(await isInSight(button(page.getByRole('dialog'), /^Workspace:/))).toBe(true);
    await page.getByRole('link', { name: 'Support' }).tap();
    expect(
      await page.getByRole('heading', { name: long }).evaluate((name) => name.scrollWidth - name.clientWidth),
    ).toBe(0);

    await card(page, 'Call back').tap();
    await button(page, 'Attach files').waitFor();
    const small = await page
      .locator('button:visible, .tick-box')
      .evaluateAll((targets) =>
        targets
          .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
          .map(({ outerHTML }) => outerHTML),
      );
    expect(small).toEqual([]);
    await page.context().setOffline(true);
    await page.locator('.connection.offline').tap({ trial: true });
  });

  test("a guest's pages load neither the live client nor the shell", async () => {
    const guild = await service.guild();
    const link = await guild.owner.ok.post(`/calendar/booking-links/${guild.id}`, {
      name: 'Call',
      slot_duration_minutes: 30,
    });
    const notes = { title: 'Notes', content: 'Open to all', project_id: 'default', is_public: true };
    const document = await guild.owner.ok.post(`${guild.path}/documents`, notes);
    const signs = ['graphql-transport-ws', 'guildhall.outbox', 'data-rac', 'data-rfd'];
    async function signsLoaded(page, path, text, awaited = 0) {
      const loaded = [];
      page.on('response', (response) => response.url().endsWith('.js') && loaded.push(response.text()));
      await page.goto(path);
      await see(page, text);
      return until(async () => {
        const scripts = (await Promise.all(loaded)).join();
        const found = signs.filter((sign) => scripts.includes(sign));
        return found.length >= awaited && found;
      });
    }

    expect(await signsLoaded(await visitor(), `/book/${link.calendarKey}`, 'Call')).toEqual([]);
    expect(await signsLoaded(await visitor(), `/doc/${document.id}`, 'Open to all')).toEqual([]);
    // From a blank page, since an earlier page's scripts could still arrive, and cannot be read once it is left.
    const board = await signedIn(guild.owner, 'about:blank');
    expect(await signsLoaded(board, '/', 'No tasks', signs.length)).toEqual(signs);
  });
}
