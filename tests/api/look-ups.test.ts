import { getNamedType, isLeafType, isRequiredArgument } from 'graphql';
import { theSchema } from '../../src/app/graphql/schema';
import { fixturesOf, useServiceWithStandIns } from '../routes/examples';

const service = useServiceWithStandIns();

let guild, owner;
beforeEach(async () => ({ owner } = guild = await service.guild()));

const ask = async (selection, by = owner) =>
  (await by.ok.graphql(`{ guild(id: "${guild.id}") { ${selection} } }`)).guild;
const idsIn = ({ nodes }) => nodes.map(({ id }) => id);

test('a comment, milestones and events are found from the guild, by those who may see them', async () => {
  const member = await guild.member();
  const project = await guild.newProject({ is_personal: true });
  const task = await guild.newTask({ project_id: project.id });
  const [comment] = (
    await owner.ok.post(`${guild.tasksOf(project.id)}/${task.id}/comments`, { text: 'Hello' })
  ).comments;
  const { id } = await owner.ok.post(`${guild.path}/projects/${project.id}/milestones`, {
    name: 'M',
    due_date: '2027-06-30',
  });
  await owner.ok.post(`${guild.path}/events`, {
    title: 'E',
    start: '2027-03-04 10:00',
    end: '2027-03-04 11:00',
  });

  const selection = `comment(id: "${comment.id}") { text taskId } milestone(id: "${id}") { name }
    milestones { totalCount } events { totalCount } none: comment(id: "nothing") { id }`;
  const counts = (totalCount) => ({ milestones: { totalCount }, events: { totalCount }, none: null });
  expect(await ask(selection)).toEqual({
    comment: { text: 'Hello', taskId: task.id },
    milestone: { name: 'M' },
    ...counts(1),
  });
  expect(await ask(selection, member)).toEqual({ comment: null, milestone: null, ...counts(0) });
  ({ owner } = guild = await service.guild());
  expect(await ask(selection)).toEqual({ comment: null, milestone: null, ...counts(0) });
});

test('roles and teams list their members', async () => {
  const value = fixturesOf(service, guild);
  const [userId, roleId, teamId] = [await value('userId'), await value('roleId'), await value('teamId')];
  await owner.ok.put(`${guild.path}/members/${userId}`, { role_ids: [roleId], team_ids: [teamId] });
  const members = 'guildId members { nodes { id } }';
  const found = await ask(
    `role(id: "${roleId}") { ${members} } team(id: "${teamId}") { ${members} } all: role(id: "${guild.id}") { ${members} }`,
  );
  expect(Object.values(found).map((group) => [group.guildId, idsIn(group.members)])).toEqual([
    [guild.id, [userId]],
    [guild.id, [userId]],
    [guild.id, [owner.id, userId]],
  ]);
});

test("a member's address is shown to themselves and to those who manage members", async () => {
  const email = `ada-${guild.id}@example.test`;
  const [ada, other] = [await guild.member({ email }), await guild.member()];
  const seenBy = async (user) => (await user.ok.get(`${guild.path}/members/${ada.id}`)).email;
  expect([await seenBy(owner), await seenBy(ada), await seenBy(other)]).toEqual([email, email, undefined]);
});

test('whoever wrote something keeps the name that they left with', async () => {
  const ada = await guild.member({ name: 'Ada' });
  const task = await guild.newTask({}, ada);
  await ada.ok.post(`${guild.tasks}/${task.id}/comments`, { text: 'Hello' });
  const names = async () => {
    const { creator_name, comments } = await owner.ok.get(`${guild.tasks}/${task.id}`);
    return [creator_name, comments[0].author_name];
  };
  expect(await names()).toEqual(['Ada', 'Ada']);
  await ada.ok.put('/me', { name: 'Ada L' });
  expect(await names()).toEqual(['Ada L', 'Ada L']);
  await ada.ok.put(`${guild.path}/members/${ada.id}`, { name: 'Countess' });
  const { changes, member } = await ask(
    `changes(last: 1) { nodes { fields { field to } } } member(id: "${ada.id}") { nickname }`,
  );
  expect([changes.nodes[0].fields, member]).toEqual([
    [{ field: 'nickname', to: 'Countess' }],
    { nickname: 'Countess' },
  ]);

  await ada.ok.delete(`${guild.path}/members/${ada.id}`);
  await ada.ok.put('/me', { name: 'Somebody else' });
  expect(await names()).toEqual(['Countess', 'Countess']);
});

test('no field of a guild that a member may be refused lacks a twin, which spares the rest of the answer', async () => {
  await guild.close();
  const member = await guild.member();
  const fields = theSchema().getType('Guild').getFields();
  const callOf = ({ name, type }) => `${name} ${isLeafType(getNamedType(type)) ? '' : '{ __typename }'}`;
  const refused = [];
  for (const field of Object.values(fields).filter(({ args }) => !args.some(isRequiredArgument))) {
    const { data } = await member.graphql(`{ guild(id: "${guild.id}") { ${callOf(field)} } }`);
    if (!data.guild) refused.push(fields[`${field.name}IfAllowed`] ?? field.name);
  }
  expect(refused.filter((twin) => typeof twin === 'string')).toEqual([]);
  const selection = refused.map(callOf).join(' ');
  expect(Object.values(await ask(selection, member))).toEqual(refused.map(() => null));
  expect(Object.values(await ask(selection))).not.toContain(null);
  expect(refused.length).toBeGreaterThan(5);
});

test("a change's node is its record, of any kind and with every plain field, and null once it is gone", async () => {
  const value = fixturesOf(service, guild);
  const made =
    'comment labelId milestoneId viewId topicId documentId userId roleId teamId ticketId folderId fileId attachmentId linkId requestId eventId domainId virtualCoworkerId invitationId healthItemId webhookId imageId calendarId importId'.split(
      ' ',
    );
  for (const name of made) await value(name);
  await owner.ok.put(guild.path, { name: 'Renamed' });
  await owner.ok.delete(`${guild.tasks}/${(await guild.newTask()).id}`);
  await service.settle();

  const types = theSchema().getType('ChangeNode').getTypes();
  const plainFieldsOf = (type) =>
    Object.values(type.getFields())
      .filter((field) => isLeafType(getNamedType(field.type)) && !field.args.some(isRequiredArgument))
      .map(({ name }) => `${name === 'id' ? '' : `${type.name}_${name}:`} ${name}`);
  const node = `node { __typename ${types.map((type) => `... on ${type.name} { ${plainFieldsOf(type)} }`)} }`;
  const { nodes } = (await ask(`changes { nodes { type entityId ${node} } }`)).changes;

  const found = nodes.filter((change) => change.node);
  expect(new Set(found.map(({ node }) => node.__typename))).toEqual(new Set(types.map(({ name }) => name)));
  expect(found.filter(({ entityId, node }) => node.id !== entityId)).toEqual([]);
  expect(nodes.find(({ type }) => type === 'task.deleted').node).toBeNull();
});

test('answers say how many requests are left', async () => {
  const left = ({ headers }) => Number(headers.get('ratelimit-remaining'));
  const first = await owner.get('/me');
  const limit = service.services.plans.max_hourly_usage;
  expect(Object.fromEntries(first.headers)).toMatchObject({
    ratelimit: `"hour";r=${left(first)};t=3600`,
    'ratelimit-policy': `"hour";q=${limit};w=3600`,
    'ratelimit-limit': String(limit),
    'ratelimit-reset': '3600',
  });
  const later = [
    await owner.get(`${guild.path}/tasks/404`),
    await owner.graphql(`{ guild(id: "${guild.id}") { id } }`),
  ];
  expect(later.map(left)).toEqual([left(first) - 1, left(first) - 2]);
});
