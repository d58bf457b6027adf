import { useService } from '../support/service';
import { importsOf, tasksIn } from './importing';

const service = useService({
  plans: {
    free_projects: 2,
    projects_per_seat: 0,
    free_milestones: 2,
    milestones_per_seat: 0,
    free_task_assignees: 2,
    task_assignees_per_seat: 0,
  },
});

let guild, imports;
beforeEach(async () => {
  guild = await service.guild();
  imports = importsOf(guild);
});

const sheetWith = (...milestones) =>
  ['Title,Milestone,Milestone due', ...milestones.map((name) => `For ${name},${name},2027-03-01`)].join('\n');
const foreseen = async (file, options) =>
  (await imports.begin(file, { dry_run: true, ...options })).problems.map(({ message }) => message);

test('a dry run counts the milestones that would be left out, as the import then leaves them', async () => {
  const here = { project_id: 'default' };
  await imports.run(sheetWith('Alpha'), here);
  expect(await foreseen(sheetWith('Alpha', 'Beta'), here)).toEqual([]);
  // Another project would need an Alpha of its own.
  expect(await foreseen(sheetWith('Alpha', 'Beta'))).toEqual([expect.stringContaining('so 1 of')]);

  const file = sheetWith('Alpha', 'Beta', 'Gamma', 'Delta');
  expect(await foreseen(file, here)).toEqual([expect.stringContaining('2 milestones, so 2 of')]);
  expect((await imports.run(file, here)).problem_count).toBe(2);
  expect((await tasksIn(guild)).map((task) => 'milestone_id' in task)).toEqual([true, true, false, false]);
});

test('a dry run tells when there is no room for the project, and the import is then refused', async () => {
  const file = sheetWith('Alpha');
  expect(await foreseen(file)).toEqual([]);
  const { project_id } = await imports.run(file);

  expect(await foreseen(file, { project_id })).toEqual([]);
  const another = { project_name: 'Another' };
  expect(await foreseen(file, another)).toEqual([expect.stringContaining('the import would be refused')]);
  expect(await imports.send(file, another)).toBeRefused('QUOTA_EXCEEDED');
  expect(await tasksIn(guild)).toHaveLength(1);
});

test('a dry run counts only the assignees who are members, each once, as the import does', async () => {
  const [ada, bo, cy] = [(await guild.member()).id, (await guild.member()).id, (await guild.member()).id];
  const file = 'Title,Assignees\nTask,"Ada, Bo, Cy"';
  const withBoAs = (Bo) => ({ project_id: 'default', mapping: { people: { Ada: ada, Bo, Cy: cy } } });
  expect(await foreseen(file, withBoAs(null))).toEqual([]);
  expect(await foreseen(file, withBoAs(ada))).toEqual([]);
  expect(await foreseen(file, withBoAs(bo))).toEqual([expect.stringContaining('2 assignees on a task')]);

  expect((await imports.run(file, withBoAs(ada))).problems).toEqual([]);
  expect(await tasksIn(guild)).toMatchObject([{ assigned_user_ids: [ada, cy] }]);
  expect((await imports.run(file, withBoAs(bo))).problem_count).toBe(1);
});
