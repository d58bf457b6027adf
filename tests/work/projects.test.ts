import { DAY, later } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild, owner, projects;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  projects = `${guild.path}/projects`;
});

/** The names on each page of a list. */
async function pagesOf(path, list, limit, between) {
  const pages = [];
  let after = '';
  do {
    const page = await owner.ok.get(`${path}?limit=${limit}${after && `&after_cursor=${after}`}`);
    pages.push(page[list].map(({ name }) => name));
    after = page.next_cursor;
    await between?.(page[list]);
  } while (after);
  return pages;
}

describe('projects', () => {
  test('keep their fields, and take a whole project back', async () => {
    const project = await guild.newProject({ name: 'Website', manager: owner.id });
    const path = `${projects}/${project.id}`;
    expect(project).toMatchObject({
      name: 'Website',
      manager: owner.id,
      is_default: false,
      is_personal: false,
      in_bin: false,
    });
    expect(await owner.ok.put(path, { ...project, name: 'Site', is_default: true })).toEqual({
      ...project,
      name: 'Site',
    });
    expect(await owner.ok.put(path, { manager: '' })).not.toHaveProperty('manager');
  });

  test('need a name, is_personal, and a member as manager', async () => {
    expect(await owner.post(projects, { name: 'Website' })).toBeRefused('VALIDATION_FAILED', 'is_personal');
    expect(await owner.post(projects, { name: ' ', is_personal: false })).toBeRefused(
      'VALIDATION_FAILED',
      'name',
    );
    const manager = (await service.user()).id;
    expect(await owner.post(projects, { name: 'Website', is_personal: false, manager })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'manager',
    );
  });

  test('are listed default first, and a page follows on from a project that is gone', async () => {
    for (const name of 'ABCD') await guild.newProject({ name });
    expect(await pagesOf(projects, 'projects', 5)).toEqual([['General', ...'ABCD']]);
    expect(await pagesOf(projects, 'projects', 1)).toHaveLength(5);
    const deleteLast = (page) => owner.ok.delete(`${projects}/${page.at(-1).id}`);
    expect(await pagesOf(projects, 'projects', 2, deleteLast)).toEqual([['General', 'A'], ['B', 'C'], ['D']]);
  });

  test('include a default one, which cannot be binned, deleted or made personal', async () => {
    const path = `${projects}/default`;
    expect(await owner.put(path, { in_bin: true })).toBeRefused('DEFAULT_PROJECT');
    expect(await owner.put(path, { is_personal: true })).toBeRefused('DEFAULT_PROJECT');
    expect(await owner.delete(path)).toBeRefused('DEFAULT_PROJECT');
    expect(await owner.ok.put(path, { ...guild.project, name: 'Inbox' })).toMatchObject({
      name: 'Inbox',
      is_default: true,
    });
  });

  test('in the bin take no new tasks until they are restored', async () => {
    const { id } = await guild.newProject();
    const task = await guild.newTask();
    const binned = await owner.ok.put(`${projects}/${id}`, { in_bin: true });
    expect(binned.deleted_at).toBe(later(service.now, 30 * DAY));
    expect((await owner.ok.get(`${projects}?in_bin=true`)).projects).toEqual([binned]);
    expect((await owner.ok.get(`${projects}?in_bin=false`)).projects).toEqual([guild.project]);

    expect(await owner.post(guild.tasksOf(id), { text: 'Task' })).toBeRefused('PROJECT_IN_BIN');
    expect(await owner.put(`${guild.tasks}/${task.id}`, { project_id: id })).toBeRefused('PROJECT_IN_BIN');
    expect(await owner.ok.put(`${projects}/${id}`, { in_bin: false })).not.toHaveProperty('deleted_at');
    expect((await guild.newTask({ project_id: id })).project_id).toBe(id);
  });

  test('take their tasks along when deleted, also those being made at that moment', async () => {
    const { id } = await guild.newProject();
    const blocker = await guild.newTask({ project_id: id });
    const waiting = await guild.newTask({ dependencies: [blocker.id] });
    await race(9, (index) =>
      index === 4 ? owner.ok.delete(`${projects}/${id}`) : owner.post(guild.tasksOf(id), { text: 'Late' }),
    );
    await service.settle();

    expect(await owner.get(`${projects}/${id}`)).toBeRefused('NOT_FOUND');
    expect((await owner.ok.get(`${guild.tasks}/${waiting.id}`)).dependencies).toEqual([]);
    expect(await service.sql('select id from tasks where project_id = $1', [id])).toEqual([]);
  });
});

describe('milestones', () => {
  const milestones = () => `${projects}/default/milestones`;
  const create = (name) => owner.ok.post(milestones(), { name, due_date: '30.06.2027' });

  test('count their tasks outside the bin, and those that are done', async () => {
    const milestone = await create('Beta');
    expect(milestone).toMatchObject({
      project_id: guild.project.id,
      due_date: '2027-06-30',
      task_count: 0,
      done_count: 0,
    });
    const tasks = await race(4, (index) =>
      guild.newTask({ milestone_id: milestone.id, status: Math.min(index, 2) }),
    );
    await owner.ok.put(`${guild.tasks}/${tasks[3].id}`, { in_bin: true });
    expect(await owner.ok.get(`${milestones()}/${milestone.id}`)).toMatchObject({
      task_count: 3,
      done_count: 1,
    });
  });

  test('need both name and date in an update', async () => {
    const path = `${milestones()}/${(await create('Beta')).id}`;
    expect(await owner.put(path, { name: 'Launch' })).toBeRefused('VALIDATION_FAILED', 'due_date');
    expect(await owner.put(path, { name: 'Launch', due_date: 'soon' })).toBeRefused(
      'VALIDATION_FAILED',
      'due_date',
    );
    expect(await owner.ok.put(path, { name: 'Launch', due_date: '2027-07-01T09:00+02:00' })).toMatchObject({
      name: 'Launch',
      due_date: '2027-07-01T07:00:00.000Z',
    });
  });

  test('are paged, and found only under their own project', async () => {
    const [first] = [await create('A'), await create('B'), await create('C')];
    expect(await pagesOf(milestones(), 'milestones', 2)).toEqual([['A', 'B'], ['C']]);
    const elsewhere = `${projects}/${(await guild.newProject()).id}/milestones`;
    expect(await owner.ok.get(elsewhere)).toEqual({ milestones: [] });
    expect(await owner.get(`${elsewhere}/${first.id}`)).toBeRefused('NOT_FOUND');
    expect(await owner.delete(`${elsewhere}/${first.id}`)).toBeRefused('NOT_FOUND');
  });
});

describe('labels', () => {
  const labels = () => `${guild.path}/labels`;

  test('take a colour by name or in hex, and give it back in hex', async () => {
    const label = await owner.ok.post(labels(), {
      name: 'bug',
      color: 'RebeccaPurple',
      description: 'Broken',
    });
    const path = `${labels()}/${label.id}`;
    expect(label.color).toBe('#663399');
    expect(await owner.ok.put(path, { color: '#F0A' })).toEqual({ ...label, color: '#ff00aa' });
    expect(await owner.put(path, { color: 'blurple' })).toBeRefused('VALIDATION_FAILED', 'color');
    await owner.ok.put(path, { color: null });
    expect(await owner.ok.get(labels())).toEqual({
      labels: [{ id: label.id, name: 'bug', description: 'Broken' }],
    });
  });

  test('have names that are unique in any letter case and script, also in a race', async () => {
    const spellings = ['Größe', 'GRÖSSE', 'gro\u0308ße', ' größe '];
    const answers = await race(spellings.length, (index) => owner.post(labels(), { name: spellings[index] }));
    const [made, ...refused] = answers.toSorted((a, b) => a.status - b.status);
    for (const answer of refused) expect(answer).toBeRefused('NAME_TAKEN', 'name');

    const other = await owner.ok.post(labels(), { name: 'Other' });
    expect(await owner.put(`${labels()}/${other.id}`, { name: 'größe' })).toBeRefused('NAME_TAKEN');
    expect((await owner.ok.put(`${labels()}/${made.body.id}`, { name: 'größE' })).name).toBe('größE');
  });
});
