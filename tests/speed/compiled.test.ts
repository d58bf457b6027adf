import { useService } from '../support/service';

const service = useService();

const BOARD = `query Board($guildId: ID!, $filter: TaskFilter, $first: Int = 2, $withComments: Boolean!, $missing: ID!) {
  guild(id: $guildId) {
    tasks(filter: $filter, first: $first) {
      totalCount
      edges { cursor node { ...Card comments(last: 1) @include(if: $withComments) { nodes { text author { __typename name } } } } }
      countsByAssignee { assignee { id ... on Member { seat } } count }
    }
    project(id: $missing) { id }
  }
}
fragment Card on Task { __typename text status effort dueAt assignees { __typename name } history(last: 5) { nodes { fields { field to } } } }`;

/** A document is interpreted at first and compiled once it has come back, so these runs cover both. */
async function everyRun(client, query, variables) {
  const answers = [];
  for (let run = 0; run < 6; run++) {
    const { data, errors, status } = await client.graphql(query, variables);
    answers.push({ data, errors, status });
  }
  return answers;
}

test('a compiled query answers as the interpreted one did, errors included', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const hidden = await guild.newProject({ is_personal: true });
  const task = await guild.newTask({
    assigned_user_ids: [member.id],
    assigned_role_ids: [guild.id],
    deadline: '2027-03-04',
  });
  await member.ok.put(`${guild.tasks}/${task.id}`, { effort: 1.5 });
  await member.ok.post(`${guild.tasks}/${task.id}/comments`, { text: 'Hello' });

  // A lone value stands for a list of one.
  const variables = {
    guildId: guild.id,
    filter: { statuses: 'TODO', labelId: null },
    withComments: true,
    missing: hidden.id,
  };
  const [first, ...others] = await everyRun(member, BOARD, variables);
  expect(first).toBeRefused('MISSING_PERMISSION');
  expect(first.data.guild.tasks.edges[0].node.assignees.map(({ __typename }) => __typename)).toEqual([
    'Member',
    'Role',
  ]);
  expect(others).toEqual(others.map(() => first));
});

test('a compiled mutation tells an absent variable from a null one', async () => {
  const guild = await service.guild();
  const { id } = await guild.newTask({ description: 'Kept', effort: 2 });
  const update = `mutation ($guildId: ID!, $id: ID!, $description: String, $effort: Float) {
    taskUpdate(guildId: $guildId, id: $id, input: { description: $description, effort: $effort }) { description effort } }`;
  const answers = await everyRun(guild.owner, update, { guildId: guild.id, id, effort: null });
  expect(answers.map(({ data }) => data?.taskUpdate)).toEqual(
    answers.map(() => ({ description: 'Kept', effort: null })),
  );
});

test('a compiled request runs its mutations one after another', async () => {
  const guild = await service.guild();
  const { id } = await guild.newTask();
  const step = (text) =>
    `${text}: taskUpdate(guildId: $guildId, id: $id, input: { text: "${text}" }) { history(last: 1) { nodes { fields { to } } } }`;
  const answers = await everyRun(
    guild.owner,
    `mutation ($guildId: ID!, $id: ID!) { ${step('a')} ${step('b')} }`,
    { guildId: guild.id, id },
  );
  const latest = ({ history }) => history.nodes[0].fields[0].to;
  expect(answers.map(({ data }) => [latest(data.a), latest(data.b)])).toEqual(answers.map(() => ['a', 'b']));
});

test('a subscription’s messages arrive whole, whatever their length', async () => {
  const guild = await service.guild();
  const query =
    'subscription ($guildId: ID!, $after: String) { changes(guildId: $guildId, after: $after) { t: task { d: description } } }';
  const stream = await guild.owner.watch(guild, {}, query);
  const descriptions = ['é', '中'.repeat(100), '中'.repeat(30_000)];
  for (const description of descriptions) await guild.newTask({ description });
  expect((await stream.received(3)).map(({ t }) => t.d)).toEqual(descriptions);
});
