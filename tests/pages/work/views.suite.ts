import { expectCards } from '../board-page';
import { button, eventually, field, pick, see } from '../browser';
import { ask, dialogOf, expectLines, expectSound, MARKUP, newTasks, reader, sidebarOf } from './work-page';

export function viewsSuite({ service, signedIn }) {
  const TASKS = [
    { text: 'Urgent one', priority: 3 },
    { text: 'High one', priority: 2 },
    { text: 'Plain one' },
  ];
  const viewsOf = async (guild) =>
    (await ask(guild, 'savedViews { nodes { name shared layout groupBy tasks { totalCount } } }')).savedViews
      .nodes;

  test('a board’s filter is saved and shared; a reader follows its changes and cannot make any', async () => {
    const guild = await service.guild();
    await newTasks(guild, TASKS);
    const theirs = await signedIn(await reader(guild), `/g/${guild.id}/views`);
    await see(theirs, 'No views yet');
    const page = await signedIn(guild.owner, `/g/${guild.id}/project/${guild.project.id}?priorities=urgent`);
    await button(page, 'Save as a view').click();
    await field(page, 'Name').fill(MARKUP);
    await page.getByLabel('Share with everyone').check();
    await button(page, 'Save view').click();
    await page.waitForURL(/\/views\//);
    await expectCards(page, 'To do', ['Urgent one']);
    expect(await viewsOf(guild)).toEqual([
      { name: MARKUP, shared: true, layout: 'BOARD', groupBy: 'STATUS', tasks: { totalCount: 1 } },
    ]);

    await see(theirs, 'Shared by Owner');
    await expectSound(theirs);
    await sidebarOf(theirs).getByRole('link', { name: MARKUP }).click();
    await expectCards(theirs, 'To do', ['Urgent one']);

    await pick(page, /^Priority/, 'High');
    await button(page, 'List').click();
    await button(page, 'Display').click();
    await field(page, 'Group by').selectOption('Priority');
    await page.keyboard.press('Escape');
    await button(page, 'Save for all').click();
    await expectLines(theirs, ['[Urgent]', 'Urgent one', '[High]', 'High one']);
    await eventually(() => new URL(page.url()).search, '');

    await button(theirs, 'Clear').click();
    await button(theirs, 'Reset').waitFor();
    expect(await button(theirs, /^(Save for all|Edit |Delete )/).count()).toBe(0);

    await button(page, `Edit ${MARKUP}`).click();
    await page.getByLabel('Share with everyone').uncheck();
    await button(dialogOf(page), 'Save').click();
    await see(theirs, 'This view was deleted, or is not shared with you');
    await button(page, `Delete ${MARKUP}`).click();
    await button(dialogOf(page), 'Delete').click();
    await see(page, 'No views yet');
    expect(await viewsOf(guild)).toEqual([]);
  });

  test('conditions that a program saved hold, and outlive a change on the page', async () => {
    const guild = await service.guild();
    await newTasks(guild, TASKS);
    const filter = { unassigned: true, not: { priorities: [3] } };
    const view = await guild.owner.ok.post(`${guild.path}/views`, { name: 'Calm', filter });
    const page = await signedIn(guild.owner, `/g/${guild.id}/views/${view.id}`);
    await expectLines(page, ['[To do]', 'High one', 'Plain one']);
    await see(page, '+1 condition');
    await button(page, 'Assignee · 1').waitFor();

    await field(page, 'Search tasks').fill('one');
    await button(page, 'Save').click();
    await see(page, 'The view is saved.');
    expect((await guild.owner.ok.get(`${guild.path}/views/${view.id}`)).filter).toEqual({
      and: [{ or: [{ unassigned: true }] }, { text: 'one' }, { not: { priorities: [3] } }],
    });
  });
}
