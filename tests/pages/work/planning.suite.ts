import { panelOf } from '../board-page';
import { button, enter, eventually, field, loseAnswerTo, see } from '../browser';
import { ask, dialogOf, expectLines, expectSound, MARKUP, newTasks, reader } from './work-page';

export function planningSuite({ service, signedIn }) {
  test('a milestone is made once, shows its progress to a reader, and is changed and deleted', async () => {
    const guild = await service.guild();
    const stored = async () =>
      (await ask(guild, 'milestones { nodes { id name dueDate } }')).milestones.nodes;
    const address = `/g/${guild.id}/milestones`;
    const [page, theirs] = [
      await signedIn(guild.owner, address),
      await signedIn(await reader(guild), address),
    ];
    await loseAnswerTo(page, 'CreateMilestone');
    await button(page, 'New milestone').click();
    await field(page, 'Name').fill(MARKUP);
    await field(page, 'Due').fill('2027-01-20');
    await button(page, 'Add milestone').click();
    await see(page, 'No answer came');
    await button(page, 'Add milestone').click();
    await dialogOf(page).waitFor({ state: 'detached' });
    const made = await stored();
    expect(made).toMatchObject([{ name: MARKUP, dueDate: '2027-01-20' }]);

    await newTasks(
      guild,
      [0, 2].map((status) => ({ text: `Step ${status}`, status, milestone_id: made[0].id })),
    );
    await guild.newTask({ text: 'Apart' });
    await see(theirs, '1 of 2 done');
    await see(theirs, '5 days left');
    expect(await button(theirs, /^(New milestone|Edit |Delete )/).count()).toBe(0);
    await expectSound(page);

    await button(page, `Edit ${MARKUP}`).click();
    await field(page, 'Due').fill('2027-01-14');
    await button(page, 'Save').click();
    await see(theirs, '1 day late');
    await theirs.getByRole('link', { name: MARKUP }).click();
    await expectLines(theirs, ['[To do]', 'Step 0', '[Done]', 'Step 2']);

    await button(page, `Delete ${MARKUP}`).click();
    await button(dialogOf(page), 'Delete').click();
    await see(page, 'No open milestones');
    expect(await stored()).toEqual([]);
  });

  test('on the timeline a task is moved by mouse, finger and keys, but not by a reader', async () => {
    const guild = await service.guild();
    await guild.owner.ok.post(`${guild.path}/projects/default/milestones`, {
      name: 'Launch',
      due_date: '2027-02-01',
    });
    const [task] = await newTasks(guild, [
      { text: MARKUP, start_date: '2027-01-18', deadline: '2027-01-22T17:00:00Z' },
      { text: 'In summer', deadline: '2027-06-01' },
      { text: 'Some day' },
    ]);
    const expectDates = (startDate, day) =>
      eventually(async () => (await ask(guild, `task(id: "${task.id}") { startDate deadline }`)).task, {
        startDate,
        deadline: `${day}T17:00:00.000Z`,
      });
    const address = `/g/${guild.id}/timeline`;
    const theirs = await signedIn(await reader(guild), address);
    await button(theirs, /^#1 /).press('ArrowLeft');
    const page = await signedIn(guild.owner, address);
    await see(page, 'Not shown: 1 task at other times, 1 task without dates');
    await see(page, 'Launch');
    await expectSound(page);

    const bar = button(page, /^#1 /);
    const { x, y, width } = await bar.boundingBox();
    await page.mouse.move(x + width / 2, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + width / 5, y + 10, { steps: 3 });
    // A quick hand lets go a day beyond the last move that was drawn.
    const screen = await page.context().newCDPSession(page);
    const drop = { x: x + width / 2 + (width / 5) * 2, y: y + 10, button: 'left', clickCount: 1 };
    await screen.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...drop });
    await expectDates('2027-01-20', '2027-01-24');
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    const onDay = (day) => ({ x: x + (width / 5) * (day - 17.5), y: y + 10 });
    await touch('touchStart', onDay(22));
    for (const day of [23, 24, 25]) await touch('touchMove', onDay(day));
    await touch('touchEnd');
    await expectDates('2027-01-23', '2027-01-27');
    expect(await panelOf(page).count()).toBe(0);
    for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight', 'ArrowLeft']) await bar.press(key);
    await expectDates('2027-01-22', '2027-01-28');

    await bar.press('Enter');
    await enter(field(panelOf(page), 'Starts'), '2027-01-05');
    await expectDates('2027-01-05', '2027-01-28');
    await eventually(() => button(theirs, /^#1 /).getAttribute('title'), await bar.getAttribute('title'));
    expect(await theirs.getByRole('alert').count()).toBe(0);
    await button(theirs, 'Months').click();
    await button(theirs, 'Later').click();
    await see(theirs, 'In summer');
  });
}
