import { useService } from '../support/service';
import { race, until } from '../support/waiting';
import { expectMissing, permissionCalls } from './permission-calls';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const { permissionsOf, heldBy, change, grant, preset, add, memberPath, taskPath } = permissionCalls(
  () => guild,
);

describe('presets', () => {
  test('each include those before, in any letter case, and replace what was granted', async () => {
    await guild.close();
    const member = await guild.member({ permissions: ['manage_labels'] });
    let before = [];
    for (const [name, size, newest] of [
      ['Viewer', 3, 'VIEW_FILES'],
      ['MEMBER', 14, 'CREATE_PERSONAL_PROJECTS'],
      ['manager', 20, 'VIEW_WORKSPACE_HEALTH'],
      ['admin', 24, 'MANAGE_SETTINGS'],
    ]) {
      await preset({ user_id: member.id, preset: name });
      const held = await heldBy(member);
      expect(held).toHaveLength(size);
      expect(held).toEqual(expect.arrayContaining([...before, newest]));
      before = held;
    }
    await preset({ user_id: member.id, preset: 'none' });
    expect(await heldBy(member)).toEqual([]);
  });

  test('start at member for @everyone, which none on a user does not deny', async () => {
    const member = await guild.member({ preset: 'none' });
    await owner.ok.put(`${guild.path}/permissions/revoke`, { user_id: member.id, permission: 'VIEW_TASKS' });
    const everyone = Object.keys((await permissionsOf(`roles/${guild.id}`)).globalPermissions);
    expect(everyone).toHaveLength(14);
    expect(await heldBy(member)).toEqual(everyone);
  });
});

describe('a member', () => {
  test('holds the union of their own grants and those of their roles and teams', async () => {
    await guild.close();
    const member = await guild.member({ permissions: ['VIEW_TASKS'] });
    const [role, team] = [await add('roles', { platform_permissions: '1024' }), await add('teams')];
    await grant({ role_id: role.id, permission: 'MANAGE_LABELS' });
    await grant({ team_id: team.id, permission: 'SET_STATE', project_id: 'default' });
    await owner.ok.put(memberPath(member), { role_ids: [role.id], team_ids: [team.id] });

    const projectPermissions = { [guild.project.id]: { SET_STATE: true } };
    expect(await permissionsOf(`users/${member.id}`, member)).toEqual({
      globalPermissions: { VIEW_TASKS: true, MANAGE_LABELS: true },
      projectPermissions,
      platformPermissions: '1024',
    });
    expect(await permissionsOf(`teams/${team.id}`)).toEqual({
      globalPermissions: {},
      projectPermissions,
      platformPermissions: '0',
    });

    await owner.ok.delete(`${guild.path}/roles/${role.id}`);
    await owner.ok.delete(`${guild.path}/teams/${team.id}`);
    expect(await permissionsOf(`users/${member.id}`)).toEqual({
      globalPermissions: { VIEW_TASKS: true },
      projectPermissions: {},
      platformPermissions: '0',
    });
  });

  test('holds everything through bit 3 of a role, however wide the bit field', async () => {
    const member = await guild.member();
    const role = await add('roles', { platform_permissions: String(2n ** 70n + 8n) });
    await owner.ok.put(memberPath(member), { role_ids: [role.id] });
    expect(await heldBy(member)).toEqual(await heldBy(owner));
    await owner.ok.put(`${guild.path}/roles/${role.id}`, { platform_permissions: String(2n ** 70n + 7n) });
    expect(await heldBy(member)).toHaveLength(14);
  });

  test('with a grant in one project sees and changes only that', async () => {
    await guild.close();
    const project = await guild.newProject();
    const member = await guild.member({ preset: 'member', projectId: project.id });
    const task = await guild.newTask({ project_id: project.id }, member);

    expect((await member.ok.get(`${guild.path}/projects`)).projects.map(({ id }) => id)).toEqual([
      project.id,
    ]);
    expect((await member.get(guild.tasks)).body).toMatchObject({
      statusCode: 403,
      permission: 'VIEW_TASKS',
      project_id: guild.project.id,
    });
    await grant({ user_id: member.id, permission: 'VIEW_TASKS' });
    expectMissing(await member.put(taskPath(task), { project_id: 'default' }), 'MANAGE_TASKS');
    expectMissing(
      await member.put(taskPath(await guild.newTask()), { project_id: project.id }),
      'MANAGE_TASKS',
    );
  });

  test("gains nothing by being a project's manager", async () => {
    const member = await guild.member();
    const project = await guild.newProject({ manager: member.id });
    expectMissing(
      await member.put(`${guild.path}/projects/${project.id}`, { name: 'Mine' }),
      'MANAGE_PROJECTS',
    );
  });

  test('who holds nothing still reads settings, labels and members', async () => {
    await guild.close();
    const member = await guild.member();
    for (const path of ['', '/labels', '/members', '/roles', '/teams'])
      expect((await member.get(guild.path + path)).status).toBe(200);
  });
});

test('an update needs permission for just the fields that it really changes', async () => {
  await guild.close();
  const member = await guild.member();
  for (const [permission, edit] of [
    ['EDIT_TASKS', { text: 'Edited' }],
    ['SET_STATE', { status: 2 }],
    ['ASSIGN_TASK', { assigned_user_ids: [owner.id, member.id] }],
    ['UNASSIGN_TASK', { assigned_user_ids: [] }],
    ['MANAGE_TASKS', { in_bin: true }],
  ]) {
    await preset({ user_id: member.id, preset: 'viewer' });
    const task = await guild.newTask({
      assigned_user_ids: [owner.id],
      subtasks: ['Draft'],
      deadline: '2027-03-04',
    });
    expect(await member.ok.put(taskPath(task), task)).toEqual(task);
    expectMissing(await member.put(taskPath(task), { ...task, ...edit }), permission);
    await grant({ user_id: member.id, permission });
    expect(await member.ok.put(taskPath(task), { ...task, ...edit })).toMatchObject(edit);
  }
  expectMissing(
    await member.post(guild.tasks, { text: 'Task', assigned_user_ids: [owner.id] }),
    'ASSIGN_TASK',
  );
});

test.each([
  ['permission', 'MISSING_PERMISSION', () => guild.close()],
  ['membership', 'NOT_A_MEMBER', (member) => owner.ok.delete(memberPath(member))],
])('a write is refused if its %s ends while it waits for its turn', async (_, code, revoke) => {
  const member = await guild.member();
  await service.settle();
  const { writers } = service.services;
  let release;
  void writers.run(guild.id, () => new Promise((resolve) => (release = resolve)));
  const run = jest.spyOn(writers, 'run');
  const queued = (count) => until(() => run.mock.calls.filter(([id]) => id === guild.id).length >= count);

  const revoking = revoke(member);
  await queued(1);
  const writing = member.post(guild.tasks, { text: 'Late' });
  await queued(2);
  run.mockRestore();
  release();

  await revoking;
  expect(await writing).toBeRefused(code);
  expect((await owner.ok.get(guild.tasks)).tasks).toEqual([]);
});

describe('grants', () => {
  test('name exactly one subject of the guild', async () => {
    const body = { permission: 'MANAGE_LABELS' };
    expect(await change('grant', body, owner)).toBeRefused('VALIDATION_FAILED', 'user_id');
    expect(await change('grant', { ...body, user_id: owner.id, role_id: guild.id }, owner)).toBeRefused(
      'VALIDATION_FAILED',
    );
    expect(await change('grant', { permission: 'FLY', user_id: owner.id }, owner)).toBeRefused(
      'VALIDATION_FAILED',
      'permission',
    );
    for (const field of ['user_id', 'role_id', 'team_id'])
      expect(await change('grant', { ...body, [field]: 'unknown' }, owner)).toBeRefused(
        'UNKNOWN_REFERENCE',
        field,
      );
  });

  test('all count when they race, and can be repeated', async () => {
    await guild.close();
    const member = await guild.member();
    const names = ['VIEW_TASKS', 'SET_STATE', 'MANAGE_LABELS'];
    await race(6, (index) => grant({ user_id: member.id, permission: names[index % 3] }));
    expect(await heldBy(member)).toEqual(names);
    const revoked = await race(2, () =>
      change('revoke', { user_id: member.id, permission: 'SET_STATE' }, owner),
    );
    expect(revoked.map(({ status }) => status)).toEqual([204, 204]);
    expect(await heldBy(member)).toEqual(['VIEW_TASKS', 'MANAGE_LABELS']);
  });

  test('are read in a matrix of direct grants, for one project if asked', async () => {
    const other = await guild.newProject();
    const member = await guild.member({ permissions: ['MANAGE_LABELS'] });
    const team = await add('teams');
    for (const project_id of [guild.project.id, other.id])
      await grant({ user_id: member.id, permission: 'MANAGE_PROJECTS', project_id });
    const matrix = (body) => owner.post(`${guild.path}/permissions/matrix`, body);
    const projectPermissions = { [other.id]: { MANAGE_PROJECTS: true } };

    expect((await matrix({ user_ids: [member.id], team_ids: [team.id], project_id: other.id })).body).toEqual(
      {
        users: { [member.id]: { globalPermissions: { MANAGE_LABELS: true }, projectPermissions } },
        teams: { [team.id]: { globalPermissions: {}, projectPermissions: {} } },
        roles: {},
      },
    );
    expect((await permissionsOf(`users/${member.id}?project_id=${other.id}`)).projectPermissions).toEqual(
      projectPermissions,
    );
    const { users, roles } = (await matrix({ user_ids: null })).body;
    expect([Object.keys(users), Object.keys(roles)]).toEqual([[member.id], [guild.id]]);
    expect(await matrix({ user_ids: ['unknown'] })).toBeRefused('UNKNOWN_REFERENCE', 'user_ids');
  });
});

describe('nobody hands out or takes away what they do not hold', () => {
  let deputy, senior;
  beforeEach(async () => {
    deputy = await guild.member({ permissions: ['MANAGE_PERMISSIONS', 'MANAGE_MEMBERS'] });
    senior = await guild.member({ permissions: ['MANAGE_SETTINGS'] });
  });

  test('by grant or preset', async () => {
    const permission = 'MANAGE_SETTINGS';
    expectMissing(await change('grant', { user_id: deputy.id, permission }, deputy), permission);
    expectMissing(await change('revoke', { user_id: senior.id, permission }, deputy), permission);
    expectMissing(await change('preset', { user_id: senior.id, preset: 'none' }, deputy), permission);
    expect(await change('preset', { role_id: guild.id, preset: 'manager' }, deputy)).toBeRefused(
      'MISSING_PERMISSION',
    );
    await grant({ user_id: senior.id, permission: 'MANAGE_MEMBERS' }, deputy);
  });

  test.each(['role', 'team'])('by %s', async (kind) => {
    const { id } = await add(`${kind}s`);
    await grant({ [`${kind}_id`]: id, permission: 'MANAGE_LABELS' });
    await owner.ok.put(memberPath(senior), { [`${kind}_ids`]: [id] });
    expectMissing(await deputy.put(memberPath(deputy), { [`${kind}_ids`]: [id] }), 'MANAGE_LABELS');
    expectMissing(await deputy.put(memberPath(senior), { [`${kind}_ids`]: [] }), 'MANAGE_LABELS');
    expectMissing(await deputy.delete(`${guild.path}/${kind}s/${id}`), 'MANAGE_LABELS');
  });

  test('by bit field', async () => {
    const roles = `${guild.path}/roles`;
    const admins = await add('roles', { platform_permissions: '8' });
    for (const answer of [
      await deputy.post(roles, { name: 'Mine', platform_permissions: '8' }),
      await deputy.put(`${roles}/${guild.id}`, { platform_permissions: '8' }),
      await deputy.put(`${roles}/${admins.id}`, { platform_permissions: '0' }),
      await deputy.put(memberPath(deputy), { role_ids: [admins.id] }),
    ])
      expect(answer).toBeRefused('MISSING_PERMISSION');
    expect(await heldBy(deputy)).not.toContain('MANAGE_SETTINGS');
  });

  test('by removing a member', async () => {
    expectMissing(await deputy.delete(memberPath(senior)), 'MANAGE_SETTINGS');
    await deputy.ok.delete(memberPath(await guild.member()));
  });

  test('beyond the project in which they manage permissions', async () => {
    const local = await guild.member({ preset: 'admin', projectId: 'default' });
    const body = { user_id: senior.id, permission: 'MANAGE_MILESTONES' };
    await grant({ ...body, project_id: 'default' }, local);
    expectMissing(await change('grant', body, local), 'MANAGE_PERMISSIONS');
    expectMissing(await local.post(`${guild.path}/labels`, { name: 'bug' }), 'MANAGE_LABELS');
  });
});
