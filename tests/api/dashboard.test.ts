import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { DAY, HOUR } from '../../src/platform/clock';
import { example } from '../manual/blocks';
import { useService } from '../support/service';
import { until } from '../support/waiting';

const service = useService();

const PAGE = 'docs/dashboards.md';

function clientFor(user) {
  const cache = new Function('InMemoryCache', `${example(PAGE, 'new InMemoryCache')} return cache;`)(
    InMemoryCache,
  );
  const link = new HttpLink({
    uri: `${service.url}/graphql`,
    headers: { authorization: user.authorization },
  });
  return new ApolloClient({ cache, link });
}

test("the manual's dashboard is one request, and Apollo Client's cache gives it back as it came", async () => {
  const [guild, other] = [await service.guild(), await service.guild()];
  const { owner, path } = guild;
  const member = await guild.member({ name: 'Ada' });
  await service.operator.ok.put(`${other.path}/members/${member.id}`, { name: 'Countess' });
  const milestone = await owner.ok.post(`${path}/projects/default/milestones`, {
    name: 'Beta',
    due_date: '2027-06-30',
  });
  const done = await guild.newTask({ status: 1, milestone_id: milestone.id });
  const blocker = await guild.newTask({ priority: 3, effort: 2 });
  const mine = await guild.newTask({ assigned_user_ids: [member.id], effort: 3, dependencies: [blocker.id] });
  await guild.newTask({
    priority: 3,
    effort: 100,
    project_id: (await guild.newProject({ is_personal: true })).id,
  });
  await member.ok.post(`${path}/events`, {
    title: 'Stand-up',
    start: '2027-01-17 09:00',
    end: '2027-01-17 09:15',
    repeat_interval_days: 1,
  });
  await service.travel(DAY + 2 * HOUR);
  await owner.ok.put(`${guild.tasks}/${done.id}`, { status: 2 });

  const client = clientFor(member);
  const query = gql(example(PAGE, 'query Dashboard'));
  const variablesFor = ({ id }) => ({
    guildId: id,
    from: '2027-01-15',
    today: '2027-01-16',
    until: '2027-01-19',
  });
  const requests = () => service.logs.filter(({ operation }) => operation === 'Dashboard').length;
  for (const each of [guild, other, guild]) await client.query({ query, variables: variablesFor(each) });
  const cached = (each) => client.readQuery({ query, variables: variablesFor(each) }).guild;

  const { changes, ...tiles } = cached(guild);
  expect(tiles).toMatchObject({
    me: { name: 'Ada' },
    mine: { totalCount: 1, nodes: [{ id: mine.id, url: mine.url }] },
    atRisk: { totalCount: 1 },
    open: {
      effortSum: 5,
      unassignedCount: 1,
      countsByAssignee: [{ assignee: { name: 'Ada' }, count: 1, effort: 3 }],
    },
    blocked: { nodes: [{ id: mine.id, blockedBy: [{ id: blocker.id }] }] },
    insights: {
      days: [
        { date: '2027-01-15', todo: 2, inProgress: 1, done: 0, completed: 0, openEffort: 5 },
        { date: '2027-01-16', todo: 2, inProgress: 0, done: 1, completed: 1, openEffort: 5 },
      ],
      cycleTime: { count: 1, medianHours: 26 },
    },
    milestones: { nodes: [{ name: 'Beta', taskCount: 1, doneCount: 1 }] },
    agenda: ['17', '18', '19'].map((day) => ({ start: `2027-01-${day}T09:00:00.000Z` })),
  });
  expect(changes.nodes.map(({ type }) => type)).toEqual([...Array(3).fill('task.created'), 'task.updated']);
  expect(changes.nodes[3].fields).toContainEqual(
    expect.objectContaining({ toLabel: guild.project.columns[2].name }),
  );
  expect(cached(other).me.name).toBe('Countess');
  await until(() => requests() >= 2);
  expect(requests()).toBe(2);
});
