import { useService } from '../support/service';
import { copyOf, freshRead, useClients } from './clients';

const service = useService();
const open = useClients(service);

/** A guild in which everything that can name another record does, and the path of each record that is named. */
async function furnished() {
  const guild = await service.guild();
  const paths = {};
  async function make(name, list, fields = {}) {
    const { id } = await guild.owner.ok.post(`${guild.path}/${list}`, { name, ...fields });
    paths[name] = `${guild.path}/${list}/${id}`;
    return id;
  }
  const project_id = await make('project', 'projects', { is_personal: false });
  const [role, team] = [await make('role', 'roles'), await make('team', 'teams')];
  const label_ids = [await make('label', 'labels')];
  const [member, other, bystander] = [
    await guild.member(),
    await guild.member(),
    await guild.member({ preset: 'manager' }),
  ];
  paths.member = `${guild.path}/members/${member.id}`;
  await guild.owner.ok.put(`${guild.path}/members/${other.id}`, { role_ids: [role], team_ids: [team] });
  const linked = await make('task', `projects/${project_id}/tasks`, { text: 'Linked' });
  const binned = await guild.newTask({ project_id });
  await guild.newTask({
    label_ids,
    parent_id: linked,
    dependencies: [linked, binned.id],
    milestone_id: await make('milestone', 'projects/default/milestones', { due_date: '2027-06-30' }),
    assigned_user_ids: [member.id, await make('coworker', 'virtual-coworkers')],
    assigned_role_ids: [role],
    watcher_ids: [member.id],
  });
  await guild.owner.ok.put(`${guild.tasksOf(project_id)}/${binned.id}`, { in_bin: true });
  const topic_id = await make('topic', 'topics', { project_id });
  await make('document', 'documents', { title: 'Notes', content: 'a', project_id, topic_id, label_ids });
  const times = { title: 'Call', start: '2027-02-01T10:00:00Z', end: '2027-02-01T11:00:00Z' };
  await member.ok.post(`${guild.path}/events`, { ...times, invitee_ids: [bystander.id] });
  await make('event', 'events', { ...times, invitee_ids: [member.id, bystander.id] });
  return { guild, paths, bystander };
}

test.each(['task', 'label', 'milestone', 'role', 'team', 'coworker', 'member', 'topic', 'project'])(
  'the copy drops what a deleted %s takes along',
  async (kind) => {
    const { guild, paths, bystander } = await furnished();
    const workspace = await open(bystander, guild);
    const before = copyOf(workspace);
    await guild.owner.ok.delete(paths[kind]);
    await workspace.catchUp();

    const after = copyOf(workspace);
    expect(after).toEqual(await freshRead(bystander, guild));
    const others = ({ [`${kind}s`]: own, ...rest }) => (kind === 'task' ? Object.values(own).at(-1) : rest);
    expect(others(after)).not.toEqual(others(before));
    expect(workspace.cable.asked.filter((name) => name === 'Workspace')).toHaveLength(1);
  },
);
