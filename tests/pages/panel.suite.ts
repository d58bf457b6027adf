import { readFile } from 'node:fs/promises';
import { card, expectCards, isLive, panelOf } from './board-page';
import { button, eventually, expectAccessible, field, see, choose, enter, option, pick } from './browser';

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

export function panelSuite({ service, signedIn }) {
  async function openTask(guild, fields, options) {
    const task = await guild.newTask(fields);
    const page = await signedIn(guild.owner, `/?task=${task.id}`, options);
    await isLive(page);
    const path = `${guild.tasks}/${task.id}`;
    return { page, path, panel: panelOf(page), stored: () => guild.owner.ok.get(path) };
  }

  test("it edits a task's fields, with dates in the guild's format, also at 360 px in the dark", async () => {
    const guild = await service.guild();
    await guild.owner.ok.put(guild.path, { dateformat: 'dd.MM.yyyy' });
    const earlier = await guild.newTask({ text: 'Earlier work' });
    const coworker = await guild.owner.ok.post(`${guild.path}/virtual-coworkers`, { name: 'Reviewer' });
    const phone = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' };
    const { page, panel, stored } = await openTask(guild, { text: 'Draft' }, phone);

    await enter(field(panel, 'Title'), 'Ship it');
    await field(panel, 'Description').fill('All of it');
    await enter(field(panel, 'Deadline'), '30.02.2027');
    await see(page.getByRole('alert'), 'dd.mm.yyyy');
    await enter(field(panel, 'Deadline'), '4.3.2027');
    await choose(panel, 'Priority', 'Urgent');
    await choose(panel, 'Repeats', 'Every few days');
    await enter(field(panel, 'Effort'), '2,5');
    await pick(panel, 'Assignees', 'Owner');
    await pick(panel, 'Assignees', 'Reviewer');
    await pick(panel, 'Add a task to wait for', 'Earlier work');
    await button(panel, 'Labels').click();
    await field(page, 'Find').fill('Launch');
    await option(page, 'Create “Launch”').click();
    await page.keyboard.press('Escape');
    await enter(field(panel, 'Add a subtask'), 'Pack');
    await panel.getByRole('checkbox', { name: 'Pack', disabled: false }).check();
    const tooLong = 'x'.repeat(10_001);
    await field(panel, 'Write a comment').fill(tooLong);
    await button(panel, 'Comment').click();
    await see(panel.getByRole('alert'), /10,?000/);
    expect(await field(panel, 'Write a comment').inputValue()).toBe(tooLong);
    await field(panel, 'Write a comment').fill('On its way');
    await button(panel, 'Comment').click();

    await eventually(
      stored,
      expect.objectContaining({
        text: 'Ship it',
        description: 'All of it',
        deadline: '2027-03-04',
        priority: 3,
        effort: 2.5,
        repeat_days_interval: 7,
        assigned_user_ids: [guild.owner.id, coworker.id],
        dependencies: [earlier.id],
        label_ids: [expect.any(String)],
        subtasks: [expect.objectContaining({ text: 'Pack', done: true })],
        comments: [expect.objectContaining({ text: 'On its way' })],
      }),
    );
    await expectAccessible(page);
    expect(await panel.locator('.panel-body').evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(
      0,
    );
    await button(panel, 'History').click();
    await see(panel, 'set the deadline to 04.03.2027');
    await button(panel, 'Close').click();
    expect(await card(page, 'Ship it').textContent()).toMatch(/Urgent.*Launch.*04\.03\.2027.*1\/1/);
  });

  test("typing never overwrites someone else's edit unseen, and a binned task can be restored or deleted", async () => {
    const guild = await service.guild();
    const { page, panel, path, stored } = await openTask(guild, { text: 'Original' });
    await field(panel, 'Title').fill('Mine');
    await guild.owner.ok.put(path, { text: 'Theirs' });
    await expectCards(page, 'To do', ['Theirs']);
    await field(panel, 'Title').press('Enter');
    await see(panel, 'Someone else changed the same lines');
    expect((await stored()).text).toBe('Theirs');
    await button(panel, 'Save mine').click();

    await button(panel, 'Move to the bin').click();
    await expectCards(page, 'To do', []);
    await button(page, 'Bin').click();
    await button(page, 'Restore').click();
    await see(page, 'The bin is empty');
    await expectCards(page, 'To do', ['Mine']);

    await guild.owner.ok.put(path, { in_bin: true });
    await button(page, 'Delete #1 for good').click();
    await button(page, 'Delete').click();
    await eventually(async () => (await guild.owner.get(path)).status, 404);
  });

  test('files are attached, downloaded and deleted, and comments are summarised, edited and deleted', async () => {
    const guild = await service.guild();
    const { page, panel, path, stored } = await openTask(guild, { text: 'With files' });
    const chooser = page.waitForEvent('filechooser');
    await button(panel, 'Attach files').click();
    await (
      await chooser
    ).setFiles({ name: 'Übersicht.txt', mimeType: 'text/plain', buffer: Buffer.from('the plan') });

    const download = page.waitForEvent('download');
    await panel.getByRole('link', { name: 'Übersicht.txt' }).click();
    expect(await readFile(await (await download).path(), 'utf8')).toBe('the plan');
    await button(panel, 'Delete Übersicht.txt').click();
    await button(page, 'Delete').click();
    await eventually(async () => (await stored()).attachments, []);

    await guild.owner.ok.post(`${path}/comments`, { text: 'The launch moves to Tuesday.' });
    await button(panel, 'Summarise').click();
    await see(panel.getByRole('status'), 'The launch moves to Tuesday.');

    await button(panel, 'Edit comment').click();
    await field(panel, 'Your comment').fill('It is Wednesday.');
    await page.keyboard.press('Escape');
    await card(page, 'With files').click();
    await field(panel, 'Your comment').press('Control+Enter');
    await see(panel, '· edited');
    expect((await stored()).comments).toMatchObject([{ text: 'It is Wednesday.' }]);
    await button(page, 'Delete comment').click();
    await button(page, 'Delete').click();
    await panel.locator('.comment').waitFor({ state: 'detached' });
    expect((await stored()).comments).toEqual([]);
  });

  test('markup in a task, a comment, a label or a name stays text', async () => {
    const guild = await service.guild({ name: MARKUP });
    const member = await guild.member({ name: MARKUP });
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: MARKUP });
    const { page, panel, path } = await openTask(guild, {
      text: MARKUP,
      description: MARKUP,
      subtasks: [MARKUP],
      label_ids: [label.id],
      assigned_user_ids: [member.id],
    });
    await member.ok.post(`${path}/comments`, { text: MARKUP });

    await eventually(() => panel.locator('.comment :is(strong, p)').allTextContents(), [MARKUP, MARKUP]);
    await expectCards(page, 'To do', [MARKUP]);
    expect(await page.locator('b, img[src="x"]').count()).toBe(0);
  });
}
