import assert from 'node:assert/strict';
import { print } from 'graphql';
import { FragmentShapes } from '../../rest-facade/derive/shape';
import { toJson } from '../../rest-facade/send';
import { ListedTask } from '../../rest-facade/wire/task';
import { theSchema } from '../../src/app/graphql/schema';
import { ask, newBoard } from './boards';
import { alternate, rateOf, report, WARM } from './measure';
import { install, startFloor, startPostGraphile, startStrictFloor } from './servers';

// On /graphql the product is asked for all that the REST answer holds.
const FIELDS = print(ListedTask);
const LIST = `query ($guildId: ID!, $projectId: ID!) {
  guild(id: $guildId) { project(id: $projectId) { tasks(first: 100) { nodes { ...ListedTask } pageInfo { hasNextPage } } } } } ${FIELDS}`;
const ONE = `query ($guildId: ID!, $id: ID!) { guild(id: $guildId) { task(id: $id) { ...ListedTask } } } ${FIELDS}`;

const PEER_FIELDS = `id number version projectId columnId status text description priority effort deadline repeatDaysInterval
  repeatAtDayOfMonth repeatEndDate milestoneId assignedUserIds assignedRoleIds watcherIds label_ids: labelIds dependencyIds subtasks
  commentCount externalId parentId startedAt completedAt inBin deleteAt creatorId createdAt updatedAt
  comments: commentsByGuildIdAndTaskId(first: 100, orderBy: CREATED_AT_ASC) { nodes { id text createdAt authorId editedAt byAi } }
  history: changesByGuildIdAndTaskId(first: 100, orderBy: SEQ_ASC) { nodes { type at actorId fields } }`;
const PEER_LIST = `query ($guildId: String!, $projectId: UUID!) {
  tasks: allTasks(first: 100, condition: { guildId: $guildId, projectId: $projectId }, orderBy: [COLUMN_RANK_ASC, POSITION_ASC]) {
    nodes { ${PEER_FIELDS} } } }`;
const PEER_ONE = `query ($guildId: String!, $id: UUID!) { task: taskByGuildIdAndId(guildId: $guildId, id: $id) { ${PEER_FIELDS} } }`;

const toTask = new FragmentShapes(theSchema(), ListedTask).shape().of;
const asRest = (node) => JSON.parse(toJson(toTask(node)));

const gist = ({ id, text, label_ids, comments, history }) => [
  [id, text, label_ids],
  (comments.nodes ?? comments).map((comment) => comment.text),
  (history.nodes ?? history).map((entry) => entry.type),
];

export function requestsOf(board) {
  const variables = (n) => ({ guildId: board.id, projectId: board.project.id, id: board.taskIds[n % 100] });
  const graphql = (query) => (n) => board.graphql(query, variables(n));
  return {
    list: () => board.getAfresh(board.tasks),
    sameList: () => board.get(board.tasks),
    one: (n) => board.getAfresh(`${board.tasks}/${variables(n).id}`),
    graphqlList: graphql(LIST),
    graphqlOne: graphql(ONE),
    peerList: graphql(PEER_LIST),
    peerOne: graphql(PEER_ONE),
  };
}

const withoutNulls = (answer) => JSON.parse(JSON.stringify(answer, (_, value) => value ?? undefined));

async function checkAgreement({ product, floor, strict, peer }, requests) {
  const [list, one] = [await ask(floor, requests.list()), await ask(floor, requests.one(0))];
  assert.equal(list.tasks.length, 100);
  assert.deepEqual(withoutNulls(await ask(strict, requests.list())), list);
  assert.deepEqual(await ask(product, requests.list()), list);
  for (let time = 0; time < 3; time++) assert.deepEqual(await ask(product, requests.sameList()), list);
  assert.deepEqual(await ask(product, requests.one(0)), one);
  for (let time = 0; time < 5; time++) {
    assert.deepEqual(
      (await ask(product, requests.graphqlList(0))).data.guild.project.tasks.nodes.map(asRest),
      list.tasks,
    );
    assert.deepEqual(asRest((await ask(product, requests.graphqlOne(0))).data.guild.task), one);
  }
  assert.deepEqual((await ask(peer, requests.peerList(0))).data.tasks.nodes.map(gist), list.tasks.map(gist));
  assert.deepEqual(gist((await ask(peer, requests.peerOne(0))).data.task), gist(one));
}

export async function reads() {
  const site = await install();
  const { product } = site;
  const requests = requestsOf(await newBoard(site, 100));
  await site.sql('vacuum analyze');
  const [floor, peer] = [await startFloor(site), await startPostGraphile(site)];
  const strict = await startStrictFloor(site, await ask(product, requests.list()));
  await checkAgreement({ product, floor, strict, peer }, requests);

  const many = await alternate(
    {
      rest: rateOf(product, requests.list),
      floor: rateOf(floor, requests.list),
      strict: rateOf(strict, requests.list),
      graphql: rateOf(product, requests.graphqlList),
      peer: rateOf(peer, requests.peerList),
      cached: rateOf(product, requests.sameList),
    },
    WARM,
  );
  report('REST, 100 tasks, answer cache missed', '/s', many.rest, { against: many.floor, atLeast: 0.9 });
  report('REST, 100 tasks, answer cache missed', '/s', many.rest, {
    against: many.strict,
    name: 'strict floor',
    atLeast: 1,
  });
  report('REST, 100 tasks, guild unchanged', '/s', many.cached, { against: many.floor, atLeast: 7 });
  report('`/graphql`, 100 tasks', '/s', many.graphql, { against: many.floor, atLeast: 1.1 });
  report('`/graphql`, 100 tasks', '/s', many.graphql, {
    against: many.peer,
    name: 'PostGraphile',
    atLeast: 1,
  });

  const one = await alternate(
    {
      rest: rateOf(product, requests.one),
      floor: rateOf(floor, requests.one),
      graphql: rateOf(product, requests.graphqlOne),
      peer: rateOf(peer, requests.peerOne),
    },
    WARM,
  );
  report('REST, one task, answer cache missed', '/s', one.rest, { against: one.floor, atLeast: 0.7 });
  report('`/graphql`, one task', '/s', one.graphql, { against: one.floor, atLeast: 0.9 });
  report('`/graphql`, one task', '/s', one.graphql, { against: one.peer, name: 'PostGraphile', atLeast: 1 });
}

export async function embedded() {
  const site = await install({ embedded: true });
  const requests = requestsOf(await newBoard(site, 100));
  const busy = await newBoard(site);
  const rates = await alternate({
    'REST, 100 tasks, answer cache missed': rateOf(site.product, requests.list),
    'REST, 100 tasks, guild unchanged': rateOf(site.product, requests.sameList),
    'REST, one task, answer cache missed': rateOf(site.product, requests.one),
    'create a task': rateOf(site.product, () => busy.create()),
  });
  for (const [work, values] of Object.entries(rates)) report(`Embedded: ${work}`, '/s', values);
}
