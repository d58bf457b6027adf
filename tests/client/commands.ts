import { byPosition } from '../../src/client/records';

const PRESETS = ['NONE', 'VIEWER', 'MEMBER', 'MANAGER', 'MANAGER'];
const DAYS = ['2027-01-14', '2027-01-16', '2027-03-04T09:30:00Z', null];
const ZONES = ['UTC', 'Europe/Berlin', 'America/New_York'];

/** A mutation with its arguments written out, and enums as the upper-case strings among them. */
function mutationOf(field, args) {
  const written = JSON.stringify(args)
    .replace(/"(\w+)":/g, '$1:')
    .replace(/"([A-Z_]{4,})"/g, '$1');
  const isScalar =
    /Delete$|Remove$|^permission|^tasks(Sort|Reorder)$/.test(field) && field !== 'commentDelete';
  return `mutation { ${field}(${written.slice(1, -1)}) ${isScalar ? '' : '{ __typename }'} }`;
}

/**
 * Commands on whatever the guild holds by then, each with how often it is drawn. One takes `{ user, workspace }`, and
 * may well be refused. `some(kind)` is a record that the owner holds, and `onceSeen(kind)` the id of one that may be
 * hidden, binned or gone by now.
 */
export function commandsOn({ guild, service, people, pick, some, onceSeen }) {
  let serial = 0;
  const id = (kind) => some(kind)?.id ?? guild.id;
  const name = () => `Name ${++serial}`;
  const flag = () => pick([true, false]);
  const occurrence = () => ({
    occurrenceStart: pick(['2027-02-08', '2027-02-15']),
    scope: pick(['THIS', 'FOLLOWING']),
  });
  const person = () => pick(people).user.id;
  const member = () => id('members');
  const by =
    (who) =>
    (field, args) =>
    ({ user, workspace }) => {
      const own = (kind) => pick([...workspace[kind].keys()]) ?? guild.id;
      return (who ?? user).graphql(mutationOf(field, { guildId: guild.id, ...args(own) }));
    };
  const [anyone, owner] = [by(), by(guild.owner)];
  const subject = () =>
    pick([{ userId: person() }, { userId: person() }, { roleId: id('roles') }, { teamId: id('teams') }]);
  const scope = () => ({ ...subject(), projectId: pick([id('projects'), id('projects'), null]) });
  const board = (workspace, projectId) =>
    [...workspace.tasks.values()].filter((task) => task.projectId === projectId);

  const taskEdit = (task) =>
    pick([
      { text: name() },
      { description: `${task?.description ?? ''}\n${name()}` },
      { status: pick(['TODO', 'IN_PROGRESS', 'DONE']) },
      { deadline: pick(DAYS), repeatDaysInterval: pick([1, null, null]) },
      { addLabelIds: [id('labels')] },
      { addAssignedUserIds: [pick([member(), id('coworkers')])], addWatcherIds: [member()] },
      { addAssignedRoleIds: [id('roles')] },
      { addDependencyIds: [id('tasks')] },
      { addDependencyIds: [id('tasks')] },
      { parentId: id('tasks') },
      { projectId: id('projects') },
      { projectId: id('projects'), text: name() },
      { upsertSubtasks: [{ text: name() }] },
      { inBin: true },
    ]);

  const newTask = () => ({
    text: name(),
    deadline: pick(DAYS),
    labelIds: [some('labels')?.id].filter(Boolean),
    dependencyIds: [some('tasks')?.id].filter(Boolean),
    parentId: flag() ? some('tasks')?.id : null,
    assignedUserIds: [member(), some('coworkers')?.id].filter(Boolean),
    assignedRoleIds: [id('roles')],
    watcherIds: [member()],
  });

  function rearranged() {
    const { id, columns } = some('projects');
    const [first, ...rest] = columns;
    const added = { name: name(), status: pick(['TODO', 'DONE']) };
    const changed = columns.with(-1, { ...columns.at(-1), status: pick(['TODO', 'DONE']) });
    return {
      id,
      input: { columns: pick([[...rest, first], [added, ...columns], [added, ...rest], changed]) },
    };
  }

  /** A write through the client. It is not waited for, since its cable may be cut. */
  const live =
    (write) =>
    ({ workspace }) =>
      void write(workspace, pick([...workspace.tasks.values()]) ?? { id: guild.id }).catch((error) => {
        if (
          !['RefusedError', 'TextConflictError', 'ClosedError'].includes(error.name) ||
          error.code === 'INTERNAL_ERROR'
        )
          throw error;
      });

  const named = (kind, extra = () => ({})) => [
    [2, owner(`${kind}Create`, () => ({ input: { name: name(), ...extra() } }))],
    [1, owner(`${kind}Update`, () => ({ id: id(`${kind}s`), input: { name: name() } }))],
    [1, owner(`${kind}Delete`, () => ({ id: id(`${kind}s`) }))],
  ];

  return [
    [
      4,
      live((workspace) => workspace.createTask(pick([...workspace.projects.keys()]) ?? 'default', newTask())),
    ],
    [10, live((workspace, task) => workspace.updateTask(task.id, taskEdit(task)))],
    [
      2,
      live((workspace, task) =>
        workspace.moveTask(task.id, { afterId: pick(board(workspace, task.projectId))?.id }),
      ),
    ],
    [1, live((workspace, task) => workspace.addComment(task.id, name()))],
    [1, live((workspace, task) => workspace.deleteTask(task.id))],

    [5, owner('taskCreate', () => ({ projectId: id('projects'), input: newTask() }))],
    [20, owner('taskUpdate', () => ({ id: id('tasks'), input: taskEdit() }))],
    [
      2,
      owner('tasksUpdate', () => ({
        input: [
          { id: id('tasks'), ...taskEdit() },
          { id: id('tasks'), ...taskEdit() },
        ],
      })),
    ],
    ...['task', 'project', 'topic', 'document'].map((kind) => [
      2,
      owner(`${kind}Update`, () => ({ id: onceSeen(`${kind}s`), input: { inBin: false } })),
    ]),
    [
      2,
      owner('taskUpdate', () => {
        const { id, projectId } = some('milestones') ?? {};
        return {
          id: pick(board(people[0].workspace, projectId))?.id ?? guild.id,
          input: { milestoneId: id },
        };
      }),
    ],
    [1, owner('tasksDelete', () => ({ ids: [id('tasks')] }))],
    [
      1,
      owner('tasksSort', () => ({
        projectId: id('projects'),
        input: { by: 'TEXT', direction: pick([null, 'DESC']) },
      })),
    ],
    [
      2,
      owner('tasksReorder', () => {
        const projectId = id('projects');
        const taskIds = board(people[0].workspace, projectId)
          .sort(byPosition)
          .slice(0, 4)
          .map(({ id }) => id)
          .reverse();
        return { projectId, input: { taskIds, status: pick([null, 'DONE']) } };
      }),
    ],

    [2, anyone('projectCreate', () => ({ input: { name: name(), isPersonal: flag() } }))],
    [1, owner('projectCreate', () => ({ input: { name: name() } }))],
    [2, owner('projectUpdate', rearranged)],
    [1, owner('projectUpdate', () => ({ id: id('projects'), input: { inBin: true } }))],
    [2, anyone('projectUpdate', (own) => ({ id: own('projects'), input: { isPersonal: flag() } }))],
    [1, owner('projectDelete', () => ({ id: id('projects') }))],

    ...['label', 'role', 'team', 'coworker'].flatMap((kind) => named(kind)),
    ...named('topic', () => ({ projectId: id('projects') })),
    [
      2,
      owner('topicUpdate', () => ({
        id: id('topics'),
        input: pick([{ inBin: flag() }, { projectId: id('projects') }]),
      })),
    ],
    [
      2,
      owner('milestoneCreate', () => ({
        projectId: id('projects'),
        input: { name: name(), dueDate: '2027-06-30' },
      })),
    ],
    [1, owner('milestoneDelete', () => ({ id: id('milestones') }))],
    [
      4,
      owner('documentCreate', () => {
        const topic = some('topics');
        const labelIds = [some('labels')?.id].filter(Boolean);
        return {
          input: {
            title: name(),
            content: name(),
            projectId: topic?.projectId ?? 'default',
            topicId: topic?.id,
            labelIds,
          },
        };
      }),
    ],
    [
      3,
      owner('documentUpdate', () => ({
        id: id('documents'),
        input: pick([{ content: name() }, { inBin: flag() }, { projectId: id('projects') }]),
      })),
    ],
    [
      3,
      anyone('eventCreate', () => ({
        input: {
          title: name(),
          start: '2027-02-01T10:00:00Z',
          end: '2027-02-01T11:00:00Z',
          inviteeIds: [member(), person()],
          rrule: pick([null, 'FREQ=WEEKLY;COUNT=4', 'FREQ=DAILY']),
        },
      })),
    ],
    [
      3,
      anyone('eventUpdate', (own) => ({
        id: own('events'),
        input: pick([{ accepted: flag() }, { inviteeIds: [member()] }]),
      })),
    ],
    [
      2,
      anyone('eventUpdate', (own) => ({
        id: own('events'),
        ...occurrence(),
        input: pick([{ title: name() }, { allDay: true }, { accepted: flag() }]),
      })),
    ],
    [1, anyone('eventDelete', (own) => ({ id: own('events'), ...pick([{}, occurrence()]) }))],

    [4, owner('permissionPresetApply', () => ({ input: { ...scope(), preset: pick(PRESETS) } }))],
    [
      1,
      owner('permissionRevoke', () => ({
        input: { ...scope(), permission: pick(['VIEW_TASKS', 'VIEW_DOCUMENTS']) },
      })),
    ],
    [1, owner('permissionGrant', () => ({ input: { ...scope(), permission: 'VIEW_DOCUMENTS' } }))],
    [
      3,
      owner('memberSet', () => ({
        id: member(),
        input: pick([{ roleIds: [id('roles')] }, { teamIds: [id('teams')] }, { name: name() }]),
      })),
    ],
    [1, owner('roleUpdate', () => ({ id: id('roles'), input: { platformPermissions: pick(['0', '8']) } }))],
    [1, () => guild.member({ name: name() })],
    [1, owner('memberRemove', () => ({ id: member() }))],
    [1, (who) => anyone('memberSet', () => ({ id: who.user.id, input: { timezone: pick(ZONES) } }))(who)],
    [1, ({ user }) => user.graphql(mutationOf('viewerUpdate', { input: { name: name() } }))],
    [
      1,
      owner('guildUpdate', () => ({
        input: pick([{ timezone: pick(ZONES) }, { name: name() }, { taskCleanupPolicy: 1 }]),
      })),
    ],
    [1, () => service.travel(pick([2, 31]) * 86_400_000)],
  ];
}
