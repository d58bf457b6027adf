import { HOUR, later } from '../../src/platform/clock';
import { filesOf, formWith } from '../support/files';

/** Gives a command its means of chance: `roll(n)` is below `n`, `one(table)` a record's id, `some(table)` up to two. */
const command =
  (run) =>
  ({ service, guild, ids, dice }) => {
    let rolls = 0;
    const roll = (sides) => dice[rolls++ % dice.length] % sides;
    const fixed = [guild.id, guild.owner.id];
    const all = (table) => ids[table].filter((id) => !fixed.includes(id));
    const one = (table) => all(table)[roll(all(table).length || 1)];
    const some = (table) => [one(table), one(table)].filter(Boolean);
    const send = (method) => (path, body) => guild.owner[method](`${guild.path}/${path}`, body);
    /** The path of a record that lives under its project's. */
    async function inProject(table) {
      const query = `select project_id, id from ${table} where guild_id = $1 and id = $2`;
      const [row] = await service.sql(query, [guild.id, one(table)]);
      return `projects/${row?.project_id}/${table}/${row?.id}`;
    }
    const someone = () => guild.clients[one('members')] ?? guild.owner;
    const name = `Name ${dice.join(' ')}`;
    return run({
      service,
      guild,
      name,
      roll,
      all,
      one,
      some,
      someone,
      inProject,
      post: send('post'),
      put: send('put'),
      remove: send('delete'),
    });
  };

const taskFields = ({ roll, one, some }) => ({
  status: roll(3),
  assigned_user_ids: [one(roll(3) ? 'members' : 'coworkers')].filter(Boolean),
  assigned_role_ids: [one('roles')].filter(Boolean),
  watchers_user_ids: some('members'),
  label_ids: some('labels'),
  dependencies: some('tasks'),
  ...(roll(2) && { repeat_days_interval: 3 }),
});

const deleting =
  (table, path = table) =>
  ({ remove, one }) =>
    remove(`${path}/${one(table)}`);
const binning =
  (table) =>
  ({ put, one, roll }) =>
    put(`${table}/${one(table)}`, { in_bin: roll(4) > 0 });
const moving =
  (table) =>
  ({ put, one }) =>
    put(`${table}/${one(table)}`, { project_id: one('projects') });

const COMMANDS = {
  makeRole: ({ post, name }) => post('roles', { name }),
  makeTeam: ({ post, name }) => post('teams', { name }),
  async makeMember({ guild, put, some }) {
    const member = await guild.member({ permissions: ['MANAGE_MEMBERS'] });
    const { id } = member;
    await member.ok.put(`${guild.path}/members/${id}`, { bookable: true });
    guild.clients[id] = member;
    return put(`members/${id}`, { role_ids: some('roles'), team_ids: some('teams') });
  },
  makeProject: ({ post, name, one }) =>
    post('projects', { name, is_personal: false, manager: one('members') }),
  makeGrant: ({ put, one, roll }) =>
    put('permissions/preset', {
      preset: 'manager',
      project_id: one('projects'),
      ...[{ user_id: one('members') }, { role_id: one('roles') }, { team_id: one('teams') }][roll(3)],
    }),
  makeLabel: ({ post, name }) => post('labels', { name }),
  makeMilestone: ({ post, name, one }) =>
    post(`projects/${one('projects')}/milestones`, { name, due_date: '2027-06-30' }),
  makeTopic: ({ post, name, one }) => post('topics', { name, project_id: one('projects') }),
  async makeDocument({ guild, post, name, one, some }) {
    const { body: topic } = await guild.owner.get(`${guild.path}/topics/${one('topics')}`);
    const place = { project_id: topic.project_id ?? one('projects'), topic_id: topic.id };
    return post('documents', { ...place, title: name, content: name, label_ids: some('labels') });
  },
  makeTask: (tools) =>
    tools.post(`projects/${tools.one('projects')}/tasks`, { text: tools.name, ...taskFields(tools) }),
  async makeTaskInMilestone(tools) {
    const [, projectId, , milestone_id] = (await tools.inProject('milestones')).split('/');
    return tools.post(`projects/${projectId}/tasks`, {
      text: tools.name,
      milestone_id,
      ...taskFields(tools),
    });
  },
  makeComment: async ({ post, inProject, name }) =>
    post(`${await inProject('tasks')}/comments`, { text: name }),

  makeAttachment: ({ guild, one }) =>
    guild.owner.post(filesOf(guild).taskUrl({ id: one('tasks') }), formWith()),
  async makeCoworker({ post, put, name, one, some }) {
    const sponsor_seat_id = one('members');
    if (sponsor_seat_id) await put(`members/${sponsor_seat_id}`, { seat: 'pro' });
    return post('virtual-coworkers', { name, sponsor_seat_id, project_ids: some('projects') });
  },
  makeTicket: ({ post, name, one }) => post(`projects/${one('projects')}/tickets`, { title: name }),
  makeInvitation: ({ guild, someone }) => someone().post(`${guild.path}/invitations`, {}),
  makeEvent: ({ service, guild, name, some, someone }) =>
    someone().post(`${guild.path}/events`, {
      title: name,
      start: service.now,
      end: later(service.now, HOUR),
      invitees: some('members'),
    }),
  async makeBooking({ service, guild, name, roll, one, someone }) {
    const link = await someone().ok.post(`/calendar/booking-links/${guild.id}`, {
      name,
      slot_duration_minutes: 30,
      host_user_ids: [one('members')].filter(Boolean),
    });
    const page = `/calendar/booking/${link.calendarKey}`;
    const { start } = (await service.anonymous.ok.get(page)).availability.at(-1);
    return service.anonymous.post(`${page}/request`, {
      name,
      email: `guest-${roll(1000)}@example.com`,
      start,
    });
  },

  editTask: async (tools) => tools.put(await tools.inProject('tasks'), taskFields(tools)),
  overfillTask: async ({ put, inProject, all }) =>
    put(await inProject('tasks'), { label_ids: all('labels'), assigned_user_ids: all('members') }),
  moveTask: async ({ put, inProject, one }) => put(await inProject('tasks'), { project_id: one('projects') }),
  binTask: async ({ put, inProject }) => put(await inProject('tasks'), { in_bin: true }),
  async moveToTop({ put, inProject, roll }) {
    const [, projectId, , id] = (await inProject('tasks')).split('/');
    return put(`projects/${projectId}/tasks`, { task_ids: [id], status: roll(3) });
  },
  sortBoard: ({ post, one }) => post(`projects/${one('projects')}/tasks/sort`, { by: 'text' }),
  changeColumns: ({ put, one, roll }) =>
    put(`projects/${one('projects')}`, { columns: ['Done', 'Review', 'To do', 'Ideas'].slice(roll(3)) }),
  moveTopic: moving('topics'),
  moveDocument: moving('documents'),
  binProject: binning('projects'),
  binTopic: binning('topics'),
  binDocument: binning('documents'),

  deleteTask: async ({ remove, inProject }) => remove(await inProject('tasks')),
  deleteMilestone: async ({ remove, inProject }) => remove(await inProject('milestones')),
  deleteMember: deleting('members'),
  deleteCoworker: deleting('coworkers', 'virtual-coworkers'),
  deleteRole: deleting('roles'),
  deleteTeam: deleting('teams'),
  deleteProject: deleting('projects'),
  deleteLabel: deleting('labels'),
  deleteTopic: deleting('topics'),
  deleteDocument: deleting('documents'),
};

/** Each sends a request as the guild's owner and returns the answer, which may be a refusal. */
export const commands = Object.fromEntries(
  Object.entries(COMMANDS).map(([name, run]) => [name, command(run)]),
);
