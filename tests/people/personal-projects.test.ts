import { useService } from '../support/service';
import { newAddress } from './browser';
import { expectMissing, permissionCalls } from './permission-calls';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const { permissionsOf, change, grant, preset, add, memberPath, taskPath } = permissionCalls(() => guild);

describe('a personal project', () => {
  let creator, project, task, path;
  beforeEach(async () => {
    creator = await guild.member();
    project = await guild.newProject({ is_personal: true }, creator);
    task = await guild.newTask({ project_id: project.id }, creator);
    path = `${guild.path}/projects/${project.id}`;
  });

  test("is out of the owner's reach by every road", async () => {
    const label = await add('labels');
    const blocker = await guild.newTask();
    await creator.ok.put(taskPath(task), { label_ids: [label.id], dependencies: [blocker.id] });
    await grant({ user_id: creator.id, permission: 'VIEW_TASKS', project_id: project.id }, creator);

    for (const answer of [
      await owner.get(taskPath(task)),
      await owner.put(path, {}),
      await owner.delete(path),
    ])
      expect(answer).toBeRefused('MISSING_PERMISSION');
    const toSelf = { user_id: owner.id, permission: 'VIEW_TASKS', project_id: project.id };
    expect(await change('grant', toSelf, owner)).toBeRefused('UNKNOWN_REFERENCE', 'project_id');

    const seen = await owner.ok.graphql(
      `query ($id: ID!, $user: ID!) { guild(id: $id) {
        projects { totalCount nodes { id } }
        tasks { totalCount nodes { id blocks { id } } countsByLabel { count } countsByColumn { column { project { id } } } }
        labels { tasks { nodes { id } } }
        changes { nodes { entityId projectId } }
        memberPermissions(userId: $user) { projects { projectId } }
        permissionMatrix(input: {}) { users { projects { projectId } } }
      } }`,
      { id: guild.id, user: creator.id },
    );
    expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${project.id}|${task.id}`));
    expect(seen.guild).toMatchObject({
      projects: { totalCount: 1 },
      tasks: { totalCount: 1, countsByLabel: [] },
    });
  });

  test('is named in a refusal only to someone who has named it', async () => {
    const team = await add('teams');
    await preset({ team_id: team.id, preset: 'viewer', project_id: project.id }, creator);
    const byNumber = 'query ($id: ID!, $n: Int!) { guild(id: $id) { taskByNumber(number: $n) { id } } }';
    for (const answer of [
      await owner.graphql(byNumber, { id: guild.id, n: task.number }),
      await owner.put(memberPath(owner), { team_ids: [team.id] }),
    ]) {
      expect(answer).toBeRefused('MISSING_PERMISSION');
      expect(JSON.stringify(answer)).not.toContain(project.id);
    }
    expect((await owner.put(path, {})).body.project_id).toBe(project.id);
  });

  test('shows its creator who holds what in it, and nothing of what they hold guild-wide', async () => {
    await owner.ok.put(`${guild.path}/roles/${guild.id}`, { platform_permissions: '1024' });
    await grant({ role_id: guild.id, permission: 'VIEW_TASKS', project_id: project.id }, creator);
    const share = { globalPermissions: {}, projectPermissions: { [project.id]: { VIEW_TASKS: true } } };
    for (const subject of [`users/${owner.id}`, `roles/${guild.id}`]) {
      const read = await permissionsOf(`${subject}?project_id=${project.id}`, creator);
      expect(read).toEqual({ ...share, platformPermissions: '0' });
    }
    const matrix = await creator.ok.post(`${guild.path}/permissions/matrix`, { project_id: project.id });
    expect(matrix).toEqual({ users: {}, teams: {}, roles: { [guild.id]: share } });
  });

  test('keeps to itself what a task or a topic becomes as it is moved there', async () => {
    const shared = await guild.newTask();
    const topic = await owner.ok.post(`${guild.path}/topics`, { name: 'Topic', project_id: 'default' });
    await grant({ user_id: creator.id, permission: 'MANAGE_TOPICS' });
    await creator.ok.put(taskPath(shared), { project_id: project.id, text: 'Confidential' });
    await creator.ok.put(`${guild.path}/topics/${topic.id}`, {
      project_id: project.id,
      name: 'Confidential',
    });

    const query = 'query ($id: ID!) { guild(id: $id) { changes { nodes { type fields { field to } } } } }';
    const updatesSeenBy = async (user) =>
      (await user.ok.graphql(query, { id: guild.id })).guild.changes.nodes
        .filter(({ type }) => /^(task|topic)\.updated$/.test(type))
        .map(({ fields }) => fields.map(({ field }) => field));
    expect(await updatesSeenBy(owner)).toEqual([['projectId', 'columnId'], ['projectId']]);
    expect(await updatesSeenBy(creator)).toEqual([
      ['projectId', 'columnId'],
      ['text'],
      ['projectId'],
      ['name'],
    ]);
    const entries = await service.sql(
      `select audience from changes where guild_id = $1 and title = 'Confidential'`,
      [guild.id],
    );
    expect(JSON.stringify(entries)).not.toContain(guild.project.id);
  });

  test('is shared by its creator through project grants', async () => {
    await preset({ user_id: owner.id, preset: 'viewer', project_id: project.id }, creator);
    expect((await owner.ok.get(taskPath(task))).id).toBe(task.id);
    expectMissing(await owner.put(taskPath(task), { text: 'Edited' }), 'EDIT_TASKS');
    await preset({ user_id: owner.id, preset: 'none', project_id: project.id }, creator);
    expectMissing(await owner.get(taskPath(task)), 'VIEW_TASKS');
  });

  test('cannot be entered by joining a team that it is shared with', async () => {
    const team = await add('teams');
    await preset({ team_id: team.id, preset: 'viewer', project_id: project.id }, creator);
    const joining = await owner.put(memberPath(owner), { team_ids: [team.id] });
    expectMissing(joining, 'VIEW_TASKS');
    expect(joining.body.message).toContain('personal project is shared with this team');
    await owner.ok.delete(`${guild.path}/teams/${team.id}`);
  });

  test.each(['role', 'team'])(
    'leaves a %s open to newcomers, and warns the sharer of that once',
    async (kind) => {
      const email = newAddress();
      await service.operator.ok.put(`/users/${creator.id}`, { email });
      const [group, newcomer] = [await add(`${kind}s`), await guild.member()];
      const share = { [`${kind}_id`]: group.id, project_id: project.id };
      await preset({ ...share, preset: 'viewer' }, creator);
      await grant({ ...share, permission: 'COMMENT_TASKS' }, creator);
      await preset({ user_id: owner.id, project_id: project.id, preset: 'viewer' }, creator);
      await preset({ user_id: owner.id, project_id: project.id, preset: 'none' }, creator);
      expect((await service.mailTo(email)).map(({ text }) => text)).toEqual([
        expect.stringMatching(new RegExp(`with the ${kind} "Group".*members may change`, 's')),
      ]);

      await owner.ok.put(memberPath(newcomer), { [`${kind}_ids`]: [group.id] });
      expect((await newcomer.get(taskPath(task))).status).toBe(200);
      await owner.ok.put(memberPath(newcomer), { [`${kind}_ids`]: [] });
      expectMissing(await newcomer.get(taskPath(task)), 'VIEW_TASKS');
    },
  );

  test('is opened or closed only by a creator who may manage projects', async () => {
    expectMissing(await creator.put(path, { is_personal: false }), 'MANAGE_PROJECTS');
    await grant({ user_id: creator.id, permission: 'MANAGE_PROJECTS' });
    await creator.ok.put(path, { is_personal: false });
    expect((await owner.ok.get(path)).is_personal).toBe(false);
    expectMissing(await owner.put(path, { is_personal: true }), 'CREATOR');
  });

  test('needs its own permission to be made', async () => {
    await guild.close();
    expectMissing(
      await creator.post(`${guild.path}/projects`, { name: 'Mine', is_personal: true }),
      'CREATE_PERSONAL_PROJECTS',
    );
  });
});
