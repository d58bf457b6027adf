import { isLive, panelOf } from '../board-page';
import {
  button,
  choose,
  enter,
  eventually,
  field,
  fromMenu,
  loseAnswerTo,
  option,
  pick,
  see,
} from '../browser';
import {
  ask,
  dialogOf,
  expectLines,
  expectSound,
  line,
  MARKUP,
  newTasks,
  reader,
  storedTask,
} from './work-page';

export function listSuite({ service, signedIn }) {
  const barOf = (page) => page.getByRole('group', { name: 'Selection' });
  const countOf = async (guild, filter) =>
    (await ask(guild, `tasks(filter: ${filter}) { totalCount }`)).tasks.totalCount;

  test('my work spans projects by deadline, follows others, and opens a task over itself', async () => {
    const guild = await service.guild();
    const [me, other] = [await guild.member(), await guild.newProject({ name: MARKUP })];
    const mine = { assigned_user_ids: [me.id] };
    const [late, , , theirs] = await newTasks(guild, [
      { text: 'Late', deadline: '2027-01-10', project_id: other.id, ...mine },
      { text: MARKUP, deadline: '2027-01-15', ...mine },
      { text: 'Finished', status: 2, ...mine },
      { text: 'Theirs' },
    ]);
    const page = await signedIn(me, `/g/${guild.id}/my-work`);
    await expectLines(page, ['[Overdue]', 'Late', '[Today]', MARKUP]);
    await expectSound(page);
    await guild.owner.ok.put(`${guild.tasks}/${theirs.id}`, mine);
    await expectLines(page, ['[Overdue]', 'Late', '[Today]', MARKUP, '[No deadline]', 'Theirs']);

    await line(page, 'Late').getByRole('link').click();
    await choose(panelOf(page), 'Column', 'Done');
    await expectLines(page, ['[Today]', MARKUP, '[No deadline]', 'Theirs']);
    await eventually(async () => (await storedTask(guild, late)).status, 2);
    await page.reload();
    await eventually(() => field(panelOf(page), 'Title').inputValue(), 'Late');
    await page.goBack();
    await panelOf(page).waitFor({ state: 'detached' });

    await page.keyboard.press('c');
    await field(dialogOf(page), 'Titles').fill('Mine too');
    await page.keyboard.press('Control+Enter');
    await line(page, 'Mine too').waitFor();
    await button(page, 'Created').click();
    await expectLines(page, ['[No deadline]', 'Mine too']);
  });

  test('filter, grouping and order are in the address, and junk there is passed over', async () => {
    const guild = await service.guild();
    await newTasks(guild, [
      { text: 'Paint the fence', priority: 3, assigned_user_ids: [guild.owner.id] },
      { text: 'Paint the door', priority: 2 },
      { text: 'Paint the shed', priority: 3 },
      { text: 'Mow', priority: 3 },
    ]);
    const page = await signedIn(guild.owner, `/g/${guild.id}/tasks?group=spiral&priorities=huge`);
    await line(page, 'Mow').waitFor();
    await field(page, 'Search tasks').fill('paint');
    await button(page, 'Display').click();
    await field(page, 'Group by').selectOption('Assignee');
    await field(page, 'Order by').selectOption('Priority');
    await field(page, 'Direction').selectOption('Falling');
    await page.keyboard.press('Escape');
    await page.reload();
    await expectLines(page, [
      '[Owner]',
      'Paint the fence',
      '[Unassigned]',
      'Paint the shed',
      'Paint the door',
    ]);
    await pick(page, 'Assignee', 'Nobody');
    await expectLines(page, ['[Unassigned]', 'Paint the shed', 'Paint the door']);
    await field(page, 'Search tasks').fill('#4');
    await expectLines(page, ['[Unassigned]', 'Mow']);
  });

  test('tasks are selected by mouse, Shift and keys, and edited, binned and deleted together', async () => {
    const guild = await service.guild();
    await newTasks(
      guild,
      ['One', 'Two', 'Three', 'Four'].map((text) => ({ text, priority: text === 'Two' ? 0 : 1 })),
    );
    const priorities = async () =>
      (await guild.owner.ok.get(guild.tasks)).tasks.map(({ priority }) => priority);
    const page = await signedIn(guild.owner, `/g/${guild.id}/project/${guild.project.id}`);
    await button(page, 'List').click();
    await field(page, 'Select #1').click();
    await line(page, 'Three')
      .getByRole('link')
      .click({ modifiers: ['Shift'] });
    await see(barOf(page), '3 selected');
    await expectSound(page);
    await choose(barOf(page), 'Priority', 'Urgent');
    await eventually(priorities, [3, 3, 3, 1]);
    await button(page, 'Undo').click();
    await eventually(priorities, [1, 0, 1, 1]);

    await page.getByRole('treegrid').focus();
    for (const key of ['Escape', 'End', 'x', 'Shift+ArrowUp', 'Shift+ArrowUp', 'Shift+ArrowDown', 's'])
      await page.keyboard.press(key);
    await option(page, 'Done').click();
    await expectLines(page, ['[To do]', 'One', 'Two', '[Done]', 'Three', 'Four']);
    await pick(barOf(page), 'Assignees', 'Owner');
    await eventually(() => countOf(guild, '{ assignedToMe: true, statuses: [DONE] }'), 2);

    await fromMenu(page, 'More', 'Move to the bin');
    await expectLines(page, ['[To do]', 'One', 'Two']);
    await page.getByRole('treegrid').press('Control+a');
    await loseAnswerTo(page, 'DeleteTasks');
    await fromMenu(page, 'More', 'Delete for good…');
    await button(dialogOf(page), 'Delete').click();
    await see(page, 'There are no tasks here yet');
    expect((await ask(guild, 'tasks(bin: ONLY) { nodes { text } }')).tasks.nodes).toEqual([
      { text: 'Three' },
      { text: 'Four' },
    ]);
    expect(await countOf(guild, '{}')).toBe(0);
  });

  test('a long list is read whole and drawn in part, and an edit that stops halfway says so', async () => {
    const guild = await service.guild();
    for (const half of [0, 260])
      await newTasks(
        guild,
        Array.from({ length: 260 }, (_, index) => ({ text: `Task ${half + index + 1}` })),
      );
    const page = await signedIn(guild.owner, `/g/${guild.id}/tasks`);
    await see(line(page, 'To do'), '520');
    expect(await page.getByRole('row').count()).toBeLessThan(50);
    await page.getByRole('treegrid').press('End');
    await line(page, 'Task 520').waitFor();

    await page.route('**/graphql', (route) =>
      route.request().postDataJSON().variables?.input?.length === 20 ? route.abort() : route.fallback(),
    );
    await page.keyboard.press('Control+a');
    await choose(barOf(page), 'Priority', 'High');
    await see(page, 'It stopped after 500 of 520 tasks. No answer came');
    expect(await countOf(guild, '{ priorities: [HIGH] }')).toBe(500);
  });

  test('children stand under their parent, and are added and taken out in its panel', async () => {
    const guild = await service.guild();
    const [, loose, parent] = await newTasks(guild, [
      { text: 'First' },
      { text: 'Loose' },
      { text: 'Parent' },
    ]);
    const page = await signedIn(guild.owner, `/g/${guild.id}/tasks?task=${parent.number}`);
    await enter(field(page, 'Add a child'), 'Child');
    await pick(panelOf(page), 'Choose existing', 'Loose');
    await expectLines(page, ['[To do]', 'First', 'Parent', 'Loose', 'Child']);
    await see(panelOf(page), '0 of 2 done');

    await panelOf(page).getByRole('link', { name: 'Loose' }).click();
    await button(page, `Take it out of #${parent.number}`).click();
    await expectLines(page, ['[To do]', 'First', 'Loose', 'Parent', 'Child']);
    await choose(panelOf(page), 'Parent', 'First');
    await eventually(
      async () => (await ask(guild, `task(id: "${loose.id}") { parent { text } }`)).task.parent,
      { text: 'First' },
    );
    await button(panelOf(page), 'Close').click();
    await line(page, 'Parent').locator('.line-fold').click();
    await expectLines(page, ['[To do]', 'First', 'Loose', 'Parent']);
  });

  test('a reader is offered no edit, catches up after a cut, and loses the list with the right to it', async () => {
    const guild = await service.guild();
    const member = await reader(guild);
    const [gone] = await newTasks(guild, [{ text: 'Goes' }, { text: 'Stays' }]);
    const page = await signedIn(member, `/g/${guild.id}/tasks`);
    await field(page, 'Select #2').click();
    await see(barOf(page), '1 selected');
    expect(
      await barOf(page)
        .getByRole('button')
        .evaluateAll((all) => all.map((each) => each.ariaLabel)),
    ).toEqual(['Clear the selection', 'More']);
    expect(await button(page, 'Add tasks').count()).toBe(0);

    await isLive(page);
    await page.context().setOffline(true);
    await see(page, 'Offline. Reconnecting…');
    await guild.owner.ok.delete(`${guild.tasks}/${gone.id}`);
    await guild.newTask({ text: 'Arrives' });
    await page.context().setOffline(false);
    await expectLines(page, ['[To do]', 'Stays', 'Arrives']);

    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: member.id, preset: 'none' });
    await expectLines(page, []);
  });
}
