import { card, expectCards, isLive, panelOf } from './board-page';
import { button, enter, eventually, field, loseAnswerTo, see } from './browser';

export function savingSuite({ service, signedIn }) {
  async function openTask(fields = {}) {
    const guild = await service.guild();
    const task = await guild.newTask({ text: 'Plan', ...fields });
    const path = `${guild.tasks}/${task.id}`;
    async function openAs(user) {
      const page = await signedIn(user, `/g/${guild.id}/task/1`);
      await isLive(page);
      await field(page, 'Title').waitFor();
      return page;
    }
    return { guild, path, openAs, page: await openAs(guild.owner), stored: () => guild.owner.ok.get(path) };
  }

  const comment = async (page, text) => {
    await field(page, 'Write a comment').fill(text);
    await page.keyboard.press('Control+Enter');
  };
  const close = (page) => button(panelOf(page), 'Close').click();
  const textsOf = (items) => items.map(({ text }) => text);
  const blockWrites = (page) =>
    page.route('**/graphql', (route) =>
      route.request().postData().includes('"mutation') ? route.abort() : route.fallback(),
    );

  test('what is saved without a connection shows as unsaved, outlives a reload, and is sent once', async () => {
    const { guild, page, stored } = await openTask();
    await page.context().setOffline(true);
    await see(page, 'Offline');
    await field(page, 'Description').fill('Written on a train');
    await enter(field(page, 'Add a subtask'), 'Pack');
    await comment(page, 'Sent later');
    await see(panelOf(page), 'Not sent yet');
    await enter(field(page, 'Add a task to To do'), 'Thought of offline');
    await button(page, '4 unsaved').waitFor();

    await blockWrites(page);
    await page.context().setOffline(false);
    await page.reload();
    await see(card(page, 'Thought of offline'), 'Not saved yet');
    await see(panelOf(page).locator('.prose'), 'Written on a train');
    expect((await stored()).description).toBeUndefined();

    await page.unrouteAll();
    await see(card(page, 'Thought of offline'), '#2');
    const { description, subtasks, comments } = await stored();
    expect([description, textsOf(subtasks), textsOf(comments)]).toEqual([
      'Written on a train',
      ['Pack'],
      ['Sent later'],
    ]);
    expect(textsOf((await guild.owner.ok.get(guild.tasks)).tasks)).toEqual(['Plan', 'Thought of offline']);
    await button(page, /unsaved/).waitFor({ state: 'detached' });
  });

  test('a lost answer doubles nothing, on the page or behind it, and is not called a failure', async () => {
    const { guild, page, stored } = await openTask();
    for (const operation of ['CreateTask', 'AddComment', 'UpdateTask']) await loseAnswerTo(page, operation);
    await page.evaluate(() => {
      const count = () => document.body.textContent.split('Just once').length - 1;
      const note = () => (window.most = Math.max(window.most ?? 0, count()));
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await enter(field(page, 'Add a task to To do'), 'Just once');
    await comment(page, 'Just once');
    await enter(field(page, 'Add a subtask'), 'Pack');
    await button(page, 'Remove Pack').waitFor();
    await eventually(
      () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('outbox'))),
      [],
    );

    const { subtasks, comments } = await stored();
    expect([textsOf(subtasks), textsOf(comments)]).toEqual([['Pack'], ['Just once']]);
    expect((await guild.owner.ok.get(guild.tasks)).tasks).toHaveLength(2);
    expect([await page.evaluate(() => window.most), await page.getByRole('alert').count()]).toEqual([2, 0]);
  });

  test('a request that hangs shows as unsaved, and the rest goes on', async () => {
    const { guild, page, stored } = await openTask();
    const held = new Promise((hold) =>
      page.route('**/graphql', (route) =>
        route.request().postData().includes('mutation UpdateTask') ? hold(route) : route.fallback(),
      ),
    );
    await enter(field(page, 'Title'), 'Held up');
    await enter(field(page, 'Add a task to To do'), 'Mine');
    await guild.newTask({ text: 'Theirs', status: 2 });
    await expectCards(page, 'Done', ['Theirs']);
    await see(card(page, 'Mine'), /#\d/);
    await button(page, '1 unsaved').click();
    await see(page.getByRole('dialog'), 'A change to #1');

    await (await held).continue();
    await eventually(async () => (await stored()).text, 'Held up');
    await button(page, /unsaved/).waitFor({ state: 'detached' });
  });

  test('two people in one description are merged, or shown both texts, also when one has closed the panel', async () => {
    const { guild, page: mine, openAs, stored } = await openTask({ description: 'one\ntwo' });
    const theirs = await openAs(await guild.member());
    const description = async () => (await stored()).description;
    await field(mine, 'Description').fill('ONE\ntwo');
    await field(theirs, 'Description').fill('one\nTWO');
    await Promise.all([mine, theirs].map(close));
    await eventually(description, 'ONE\nTWO');

    for (const page of [mine, theirs]) {
      await card(page, 'Plan').click();
      await eventually(() => field(page, 'Description').inputValue(), 'ONE\nTWO');
    }
    await mine.context().setOffline(true);
    for (const [page, text] of [
      [mine, 'Mine\nTWO'],
      [theirs, 'Theirs\nTWO'],
    ]) {
      await field(page, 'Description').fill(text);
      await close(page);
    }
    await eventually(description, 'Theirs\nTWO');
    await mine.context().setOffline(false);
    await see(mine.getByRole('alert'), 'Someone else changed the same lines');

    await mine.reload();
    await button(mine, 'Not saved: 1').click();
    await mine.getByRole('link', { name: 'Open the task' }).click();
    expect(await field(mine, 'Their version').inputValue()).toBe('Theirs\nTWO');
    expect(await field(mine, 'Description').inputValue()).toBe('Mine\nTWO');
    await field(mine, 'Description').fill('Theirs and mine\nTWO');
    await button(mine, 'Save mine').click();
    await eventually(description, 'Theirs and mine\nTWO');
    expect(await button(mine, /Not saved/).count()).toBe(0);
  });

  test("a subtask's text does not overwrite someone else's unseen", async () => {
    const { guild, page, path, stored } = await openTask({ subtasks: ['Pack'] });
    await field(page, 'Subtask').fill('Mine');
    await guild.owner.ok.put(path, { subtasks: [{ ...(await stored()).subtasks[0], text: 'Theirs' }] });
    await button(page, 'Remove Theirs').waitFor();
    await page.keyboard.press('Enter');
    expect(await field(page, 'Their version').inputValue()).toBe('Theirs');
    await button(page, 'Save mine').click();
    await eventually(async () => textsOf((await stored()).subtasks), ['Mine']);
  });

  test('half-typed text outlives closing, a reload and the bin', async () => {
    const { guild, page, path, stored } = await openTask();
    const typed = {
      'Write a comment': 'Half a comment',
      'Add a subtask': 'Half a step',
      'Add a task to Done': 'Half a task',
    };
    for (const [label, text] of Object.entries(typed)) await field(page, label).fill(text);
    await close(page);
    await card(page, 'Plan').click();
    await field(page, 'Description').fill('Half a thought');
    await page.reload();
    await see(page, 'You typed this earlier, and it is not saved yet.');

    await guild.owner.ok.put(path, { in_bin: true });
    await button(panelOf(page), 'Restore').click();
    for (const [label, text] of Object.entries({ ...typed, Description: 'Half a thought' }))
      expect(await field(page, label).inputValue()).toBe(text);
    await button(page, 'Save mine').click();
    await eventually(async () => (await stored()).description, 'Half a thought');

    await guild.owner.ok.delete(path);
    await see(page, 'This task was deleted');
    expect(await field(page, 'Your unsaved comment').inputValue()).toBe('Half a comment');
  });

  test('when access is taken away the cards go, with the reason, and text that was on its way is handed back', async () => {
    const guild = await service.guild();
    await guild.close();
    const project = await guild.newProject({ name: 'Theirs alone' });
    const member = await guild.member({ preset: 'member', projectId: project.id });
    await guild.newTask({ text: 'Soon hidden', project_id: project.id });
    const page = await signedIn(member);
    await card(page, 'Soon hidden').click();
    await blockWrites(page);
    await comment(page, 'Words worth keeping');
    await field(page, 'Add a subtask').fill('Not yet sent');

    const grant = { user_id: member.id, project_id: project.id };
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { ...grant, preset: 'none' });
    await see(page, 'You do not have access to it.');
    expect(await page.getByText(/Soon hidden|Theirs alone/).count()).toBe(0);
    expect(await field(page, 'Your unsaved subtask').inputValue()).toBe('Not yet sent');
    await isLive(page);
    await page.unrouteAll();
    await button(page, 'Not saved: 1').click();
    expect(await field(page, 'Your text').inputValue()).toBe('Words worth keeping');
    await button(page.getByRole('dialog'), 'Discard').click();

    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { ...grant, preset: 'viewer' });
    await expectCards(page, 'To do', ['Soon hidden']);
  });

  test("project settings that were opened before someone else's change send only what was changed", async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner);
    await button(page, 'Project settings').click();
    await field(page, 'Column name').first().fill('Inbox');
    await button(page, 'Add a column').click();
    await field(page, 'Column name').nth(2).fill('Review');

    const path = `${guild.path}/projects/default`;
    await page.context().setOffline(true);
    await guild.owner.ok.put(path, {
      name: 'Renamed',
      columns: [{ name: 'Ideas', status: 0 }, ...guild.project.columns],
    });
    await page.routeWebSocket(/graphql/, (socket) => socket.close());
    await page.context().setOffline(false);
    await loseAnswerTo(page, 'UpdateProject');
    await button(page, 'Save project').click();
    await see(page, 'it is not known whether this was saved');
    await button(page, 'Save project').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const { name, columns } = await guild.owner.ok.get(path);
    expect([name, ...columns.map((column) => column.name)]).toEqual([
      'Renamed',
      'Ideas',
      'Inbox',
      'In progress',
      'Review',
      'Done',
    ]);
  });
}
