import { DAY } from '../../../src/platform/clock';
import { isLive } from '../board-page';
import { button, choose, eventually, see } from '../browser';
import { cellsOf, expectUsable, MARKUP, region } from './support';

const ALL_TABLES = 'tables=burndown,flow,throughput,cycle,workload';

export function insightsSuite({ service, signedIn }) {
  /** Three tasks of a milestone, of which one is started the next day, and done the day after. */
  async function threeDays() {
    const guild = await service.guild();
    const dayAfter = (days) => new Date(service.clock.time + days * DAY).toISOString().slice(0, 10);
    const days = [0, 1, 2, 3].map(dayAfter);
    const member = await guild.member({ name: MARKUP });
    const milestone = await guild.owner.ok.post(`${guild.path}/projects/default/milestones`, {
      name: MARKUP,
      due_date: days[3],
    });
    const add = (fields) => guild.newTask({ milestone_id: milestone.id, ...fields });
    const made = [
      await add({ effort: 5 }),
      await add({ effort: 3, assigned_user_ids: [member.id], deadline: days[1] }),
      await add({ effort: 1 }),
    ];
    const move = (task, status) => guild.owner.ok.put(`${guild.tasks}/${task.id}`, { status });
    for (const status of [1, 2]) {
      service.clock.time += DAY;
      await move(made[0], status);
    }
    return { ...guild, days, member, made, move };
  }

  test('each chart has its figures in a table, and follows another member’s work', async () => {
    const guild = await threeDays();
    const { days } = guild;
    const page = await signedIn(guild.member, `/g/${guild.id}/insights?range=2w`);
    await eventually(() => page.locator('svg.recharts-surface').count(), 5);
    await see(page, 'Tasks left: 2 of 3.');
    await expectUsable(page);

    await region(page, 'Burndown').getByRole('application').focus();
    await page.keyboard.press('ArrowRight');
    await see(region(page, 'Burndown').getByRole('status'), days[1]);

    const tableOf = (name) => cellsOf(region(page, name));
    for (const toggle of await button(page, 'Show as a table').all()) await toggle.click();
    await eventually(
      () => tableOf('Burndown'),
      [
        [days[0], '3', '3', '3'],
        [days[1], '3', '3', '2'],
        [days[2], '2', '3', '1'],
        [days[3], '–', '–', '0'],
      ],
    );
    expect((await tableOf('Cumulative flow')).slice(-3)).toEqual([
      [days[0], '0', '0', '3'],
      [days[1], '0', '1', '2'],
      [days[2], '1', '0', '2'],
    ]);
    expect((await tableOf('Throughput')).slice(-3)).toEqual([
      [days[0], '3', '0'],
      [days[1], '0', '0'],
      [days[2], '0', '1'],
    ]);
    expect((await tableOf('Cycle time')).slice(0, 3)).toEqual([
      ['Up to 4 hours', '0', '0'],
      ['Up to 1 day', '1', '0'],
      ['Up to 2 days', '0', '1'],
    ]);
    expect(await tableOf('Workload')).toEqual([
      [MARKUP, '0', '1', '1', '3'],
      ['Unassigned', '0', '1', '0', '1'],
    ]);
    await expectUsable(page);

    await isLive(page);
    await guild.move(guild.made[1], 2);
    await see(page, 'Tasks left: 1 of 3.');
    await eventually(() => tableOf('Workload'), [['Unassigned', '0', '1', '0', '1']]);
  });

  test('choices are in the address, and weeks add up to the API’s days', async () => {
    const guild = await threeDays();
    const other = await guild.newProject({ name: 'Other' });
    await guild.newTask({ project_id: other.id });
    const page = await signedIn(guild.owner, `/g/${guild.id}/insights?${ALL_TABLES}`);
    await choose(page, 'Count', 'Effort');
    await choose(page, 'Period', 'Last 4 weeks');
    await page.reload();
    await see(page, 'Effort left: 4.');
    expect(await cellsOf(region(page, 'Cumulative flow'))).toHaveLength(28);
    const weeks = await cellsOf(region(page, 'Throughput'));
    expect(weeks.length).toBeLessThanOrEqual(5);
    const { days } = await guild.owner.ok.get(
      `${guild.path}/insights?from=${guild.days[0]}&to=${guild.days[2]}`,
    );
    expect(weeks.reduce((sum, [, created]) => sum + Number(created), 0)).toBe(
      days.reduce((sum, { created }) => sum + created, 0),
    );

    await choose(page, 'Project', 'Other');
    await see(page, 'Now 1 to do, 0 in progress and 0 done.');
    await see(page, 'There is no milestone here');
    await page.goBack();
    await see(page, 'Now 3 to do, 0 in progress and 1 done.');
  });

  test('count only what the member may see, and follow a right that is taken away', async () => {
    const guild = await service.guild();
    const hidden = await guild.newProject({ is_personal: true });
    await guild.newTask({ project_id: hidden.id });
    const page = await signedIn(await guild.member(), `/g/${guild.id}/insights?project=${hidden.id}`);
    await see(page, 'This project is gone, or not open to you');
    await choose(page, 'Project', 'All projects');
    await see(page, 'There is nothing to chart yet');

    await isLive(page);
    await guild.newTask();
    await see(page, 'Now 1 to do');
    await guild.close();
    await see(page, 'No project’s tasks are open to you');
  });

  test('an overdue milestone’s burndown goes on until its work is done', async () => {
    const guild = await threeDays();
    service.clock.time += 3 * DAY;
    const address = `/g/${guild.id}/insights?tables=burndown`;
    const figuresOn = async (page) =>
      (await cellsOf(region(page, 'Burndown'))).map(([, left, , pace]) => `${left} ${pace}`);
    const page = await signedIn(guild.owner, address);
    await see(page, `Tasks left: 2 of 3. It was due ${guild.days[3]}.`);
    expect(await figuresOn(page)).toEqual(['3 3', '3 2', '2 1', '2 0', '2 –', '2 –']);

    for (const task of guild.made.slice(1)) await guild.move(task, 2);
    service.clock.time += 2 * DAY;
    const later = await signedIn(guild.owner, address);
    await eventually(() => figuresOn(later), ['3 3', '3 2', '2 1', '2 0', '2 –', '0 –']);
  });
}
