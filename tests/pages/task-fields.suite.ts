import { expectCards, isLive, panelOf } from './board-page';
import { button, choose, enter, eventually, expectAccessible, field, option, see } from './browser';

export function taskFieldsSuite({ service, signedIn }) {
  async function openTask(guild, fields) {
    const task = await guild.newTask({ text: 'Plan', ...fields });
    const page = await signedIn(guild.owner, `/g/${guild.id}/task/${task.number}`);
    await isLive(page);
    const stored = () => guild.owner.ok.get(`${guild.path}/tasks/${task.id}`);
    const becomes = (values) => eventually(stored, expect.objectContaining(values));
    return { task, page, panel: panelOf(page), stored, becomes };
  }

  test('a picked day keeps the time, an unclear number is asked about, and a monthly repeat keeps its day', async () => {
    const guild = await service.guild();
    await guild.owner.ok.put(guild.path, { timezone: 'America/New_York' });
    const { page, panel, stored, becomes } = await openTask(guild, { deadline: '2027-03-11T02:30:00Z' });
    await button(panel, 'Deadline: pick a day').click();
    expect(await page.locator('.calendar-day[data-selected]').textContent()).toBe('10');
    // Clocks change in between.
    await button(page, /15 March 2027/).click();
    await becomes({ deadline: '2027-03-16T01:30:00.000Z' });

    await choose(panel, 'Repeats', 'Every month');
    await becomes({ repeat_at_day_of_month: 15 });
    await enter(field(panel, 'Day of month'), '40');
    await see(panel.getByRole('alert'), /day of the month must be at most 31/i);
    expect(await field(panel, 'Day of month').inputValue()).toBe('40');

    await enter(field(panel, 'Effort'), '1,000');
    await see(panel, 'Is that 1000 or a fraction?');
    expect((await stored()).effort).toBeUndefined();
    await enter(field(panel, 'Effort'), '1 000,5');
    await becomes({ effort: 1000.5 });
  });

  test('a move to another project is asked about, names who loses sight, and keeps its names in the history', async () => {
    const guild = await service.guild();
    await guild.close();
    const designer = await guild.member({ name: 'Designer', preset: 'member', projectId: guild.project.id });
    const other = await guild.newProject({ name: 'Legal', columns: ['Intake', 'Doing', 'Done'] });
    const { page, panel, task, stored, becomes } = await openTask(guild, {
      assigned_user_ids: [designer.id, guild.owner.id],
    });

    await button(panel, 'Project').click();
    await option(page, guild.project.name).and(page.locator(':focus')).waitFor();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await see(page.getByRole('dialog'), /^Designer will no longer see it/);
    expect((await stored()).project_id).toBe(guild.project.id);
    await button(page, 'Move task').click();
    await becomes({ project_id: other.id });
    await button(page, 'Undo').click();
    await expectCards(page, 'To do', ['Plan']);
    await becomes({ project_id: guild.project.id, column_id: task.column_id });

    await guild.owner.ok.put(`${guild.path}/projects/${other.id}`, { name: 'Renamed' });
    await page.goto(`/g/${guild.id}/task/1`);
    await button(panel, 'History').click();
    await see(panel, /moved it to Legal/);
    await see(panel, /moved it to Intake/);
  });

  test('a blocker follows its task into the bin and out of existence', async () => {
    const guild = await service.guild();
    const other = await guild.newProject();
    const blocker = await guild.newTask({ text: 'Sign the lease', project_id: other.id });
    const { panel } = await openTask(guild, { dependencies: [blocker.id] });
    const path = `${guild.tasksOf(other.id)}/${blocker.id}`;
    await see(panel, 'Sign the lease');
    await guild.owner.ok.put(path, { in_bin: true });
    await see(panel, 'In the bin');
    await guild.owner.ok.delete(path);
    await panel.getByText('Sign the lease').waitFor({ state: 'detached' });
  });

  test('a double click removes one subtask, which can be undone, and Escape in a composition only ends that', async () => {
    const { page, panel, stored } = await openTask(await service.guild(), { subtasks: ['One', 'Two'] });
    const subtasks = async () => (await stored()).subtasks.map(({ text }) => text);
    await button(panel, 'Remove One').dblclick();
    await button(page, 'Undo').click();
    await eventually(subtasks, ['Two', 'One']);

    await field(panel, 'Title').fill('にほ');
    await field(panel, 'Title').dispatchEvent('keydown', { key: 'Escape', isComposing: true });
    await enter(field(panel, 'Title'), '日本');
    await eventually(
      async () => (await stored()).history.filter(({ type }) => type === 'task.updated').length,
      3,
    );
  });

  test('descriptions and comments show Markdown, and a mention that is offered reaches its member', async () => {
    const guild = await service.guild();
    const [, second] = [await guild.member({ name: 'Twin' }), await guild.member({ name: 'Twin' })];
    const writer = await guild.member({ name: 'Technical Writer' });
    const description = '**Bold**\n- [x] done\n\n![plan](https://example.com/a.png) [x](javascript:alert(1))';
    const { page, panel, stored } = await openTask(guild, { description });
    const shown = panel.locator('.rendered');
    expect(await shown.locator('strong, a').allTextContents()).toEqual(['Bold', 'plan']);
    await shown.getByText('Bold').click();
    await field(panel, 'Description').and(page.locator(':focus')).waitFor();

    await field(panel, 'Write a comment').pressSequentially('Ask @wri');
    await option(page, 'Technical Writer').waitFor();
    await expectAccessible(page);
    await page.keyboard.type('\nand @tw');
    await option(page, 'Twin').nth(1).waitFor();
    for (const key of ['ArrowDown', 'Tab']) await page.keyboard.press(key);
    await page.keyboard.type('at a@t');
    await page.keyboard.press('Control+Enter');
    await eventually(
      () => panel.locator('.comment .mention').allTextContents(),
      ['@Technical Writer', '@Twin'],
    );
    await eventually(
      async () => (await stored()).comments[0]?.text,
      `Ask @Technical Writer and <@${second.id}> at a@t`,
    );
    await service.settle();
    for (const member of [writer, second])
      expect((await member.ok.get(`${guild.path}/notifications`)).notifications).toMatchObject([
        { kind: 'mentioned' },
      ]);
  });
}
