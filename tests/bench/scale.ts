import assert from 'node:assert/strict';
import { generateNKeysBetween } from 'fractional-indexing';
import { v7 as uuid } from 'uuid';
import { until } from '../support/waiting';
import { ask, newBoard } from './boards';
import { alternate, load, options, report } from './measure';
import { install } from './servers';

/**
 * Writes tasks straight into the table, as copies of one made through the API. A third carry a common label and a
 * tenth are the member's; whatever the count, 100 have the rare label, the milestone and the rare word.
 */
export async function addTasks({ sql }, board, count, { bare = false } = {}) {
  const { id: milestoneId } = await board.owner.ok.post(`${board.path}/projects/default/milestones`, {
    name: 'Beta',
    due_date: '2031-01-01',
  });
  const template = await board.newTask({
    description: 'It stops at about ten thousand rows, with no message.',
  });
  const ids = Array.from({ length: count }, () => uuid());
  const own = {
    id: 'x.id',
    number: 'x.n + 1',
    position: 'x.position',
    column_rank: 'x.n % 3',
    column_id: '($4::uuid[])[x.n % 3 + 1]',
    status: '(enum_range(null::task_status))[x.n % 3 + 1]',
    priority: '(enum_range(null::task_priority))[x.n % 4 + 1]',
    text: `'Make the import handle file ' || x.n || case when rare then ' zanzibar' else '' end`,
    deadline: `(date '2031-01-01' + x.n::int % 365)::text`,
    due_at: `date '2031-01-02' + x.n::int % 365 - interval '1 ms'`,
    // Made over the last year, and started and completed within days.
    created_at: `t.created_at - (365 - x.n * 350.0 / ${count}) * interval '1 day'`,
    started_at: `case when x.n % 3 > 0 then t.created_at - (365 - x.n * 350.0 / ${count} - x.n % 5) * interval '1 day' end`,
    completed_at: `case when x.n % 3 = 2 then t.created_at - (360 - x.n * 350.0 / ${count} - x.n % 997 / 100.0) * interval '1 day' end`,
    updated_at: `t.updated_at + x.n * interval '1 ms'`,
    label_ids: `array_remove(array[case when x.n % 9 < 3 then $5::uuid end, case when rare then $6::uuid end], null)`,
    assigned_user_ids: `case when x.n % 10 = 0 then array[$7] else '{}' end`,
    milestone_id: 'case when rare then $8::uuid end',
    comment_count: bare ? '0' : '2',
  };
  const columns = Object.keys((await sql('select * from tasks limit 1'))[0]);
  await sql(
    `insert into tasks (${columns}) select ${columns.map((column) => own[column] ?? `t.${column}`)}
     from tasks t, unnest($2::uuid[], $3::text[]) with ordinality as x(id, position, n), lateral (select x.n % ${count / 100} = 0 as rare) r
     where t.guild_id = $9 and t.id = $1`,
    [
      template.id,
      ids,
      generateNKeysBetween('a1', null, count),
      board.project.columns.map(({ id }) => id),
      ...board.labelIds.slice(0, 2),
      board.caller.id,
      milestoneId,
      board.id,
    ],
  );
  if (!bare) await addChildren(sql, board, ids);
  await sql('update guild_counters set last_task_number = $2 where guild_id = $1', [board.id, count + 1]);
  return { ...board, ids, milestoneId };
}

async function addChildren(sql, board, ids) {
  const values = [board.id, ids, board.caller.id];
  // Or each comment's foreign key would be checked by a plan made for an empty table.
  await sql('analyze');
  await sql(
    `insert into comments (guild_id, id, task_id, text, author_id, by_ai, created_at)
     select $1, gen_random_uuid(), id, 'I can reproduce this.', $3, false, now() + n * interval '1 s'
     from unnest($2::uuid[]) id, generate_series(1, 2) n`,
    values,
  );
  await sql(
    `insert into changes (guild_id, seq, type, entity_id, project_id, task_id, actor_id, at, fields, audience)
     select $1, c.counter + row_number() over (), type, id, $4::uuid, id, $3, now(), '[]', array['VIEW_TASKS ' || $4]
     from guild_counters c, unnest($2::uuid[]) id, unnest(array['task.created', 'comment.created', 'comment.created']) type
     where c.guild_id = $1`,
    [...values, board.project.id],
  );
  await sql(
    `with moved as (update guild_counters set counter = counter + $2 where guild_id = $1 returning counter)
     update dispatch_marks set dispatched_through = moved.counter from moved where guild_id = $1`,
    [board.id, 3 * ids.length],
  );
}

async function siteWith(count, elsewhere) {
  const site = await install();
  const board = await addTasks(site, await newBoard(site), count);
  await site.sql(`select graphile_worker.add_job('sum-facts')`);
  await until(
    async () => (await site.sql('select from task_facts where not summed limit 1')).length === 0,
    300_000,
  );
  // Other guilds' tasks only have to fill the table and its indexes, so triggers are spared them.
  await site.sql('set session_replication_role = replica');
  for (let left = elsewhere; left > 0; left -= 100_000)
    await addTasks(site, await newBoard(site), 100_000, { bare: true });
  await site.sql('vacuum analyze');
  await site.sql('checkpoint');
  return { server: site.product, board };
}

const ORDERED = `query ($id: ID!, $by: TaskOrder, $after: ID) {
  guild(id: $id) { tasks(first: 50, orderBy: $by, afterTaskId: $after) { nodes { id text deadline labels { name } } } } }`;
const MOVE = `mutation ($guildId: ID!, $id: ID!, $afterId: ID!) { taskMove(guildId: $guildId, id: $id, input: { afterId: $afterId }) { position } }`;

const at = ({ ids }, share) => ids[Math.floor(ids.length * share)];
const page = (query) => (board) => board.getAfresh(`${board.tasks}?limit=50&${query(board)}`);
const ordered = (by) => (board) => board.graphql(ORDERED, { id: board.id, by, after: at(board, 0.501) });

const PAGES = {
  'first page': page(() => ''),
  'a page deep in the board': page((board) => `after_task_id=${at(board, 0.8)}`),
  'a page deep by creation': page((board) => `order=desc&after_task_id=${at(board, 0.2)}`),
  'a page by deadline, all projects': ordered('DEADLINE'),
  'a page by priority, all projects': ordered('PRIORITY'),
  'filter by status': page(() => 'status=2'),
  'filter by a common label': page((board) => `label_id=${board.labelIds[0]}`),
  'filter by a rare label': page((board) => `label_id=${board.labelIds[1]}`),
  'filter by assignee': page((board) => `assigned_user_id=${board.caller.id}`),
  'filter by milestone': page((board) => `milestone_id=${board.milestoneId}`),
  'filter by a rare word': page(() => 'q=zanzibar'),
};

const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
const INSIGHTS = `query ($id: ID!, $from: DateOrDateTime!, $to: DateOrDateTime!) { guild(id: $id) { insights(from: $from, to: $to) {
  days { date todo inProgress done created completed openEffort } cycleTime { count medianHours p85Hours } leadTime { count medianHours p85Hours } } } }`;
const ACTIVITY = `query ($id: ID!) { guild(id: $id) { changes(last: 50) { nodes { type title actorName at fields { field toLabel } task { number } } } } }`;
const FILTERED = `query ($id: ID!, $filter: TaskFilter) { guild(id: $id) { tasks(first: 50, filter: $filter) { nodes { id text labels { name } } } } }`;

const nested = (filterFor) => (board) => board.graphql(FILTERED, { id: board.id, filter: filterFor(board) });
const isFull = ({ guild }) => (guild.tasks ?? guild.changes).nodes.length === 50;

/** Each with what its answer must hold. */
const DASHBOARD = {
  "a board's counts": [
    (board) => board.graphql(COUNTS, { id: board.id, projectId: board.project.id }),
    ({ guild }, { ids }) => guild.project.tasks.totalCount === ids.length + 1,
  ],
  'a year of insights': [
    (board) =>
      board.graphql(INSIGHTS, {
        id: board.id,
        from: dayOf(Date.now() - 365 * 86_400_000),
        to: dayOf(Date.now()),
      }),
    ({ guild }, { ids }) => guild.insights.cycleTime.count === Math.floor((ids.length + 1) / 3),
  ],
  'the newest page of activity': [(board) => board.graphql(ACTIVITY, { id: board.id }), isFull],
  'a nested filter that many meet': [
    nested(({ labelIds, caller }) => ({
      not: { statuses: ['DONE'] },
      or: [{ labelIds: [labelIds[0]], priorities: ['HIGH', 'URGENT'] }, { assignedUserIds: [caller.id] }],
    })),
    isFull,
  ],
  'a nested filter that few meet': [
    nested(({ labelIds, milestoneId }) => ({
      or: [
        { labelIds: [labelIds[1]], not: { statuses: ['DONE'] } },
        { milestoneId, unassigned: false },
      ],
    })),
    isFull,
  ],
};

const COUNTS = `query ($id: ID!, $projectId: ID!) { guild(id: $id) { project(id: $projectId) { tasks { totalCount effortSum unassignedCount
  countsByColumn { column { name } count } countsByAssignee { assignee { name } count } countsByLabel { label { name } count } } } } }`;

const SEARCHES = {
  'a rare word': 'zanzibar',
  'a word in every title': 'import',
  'the start of that word': 'impo',
  'a word in every description': 'thousand',
  'a word in every comment': 'reproduce',
};

const WRITES = {
  'a move': (board, n) =>
    board.graphql(MOVE, {
      guildId: board.id,
      id: board.ids[(n * 7) % 499],
      afterId: board.ids[500 + ((n * 13) % 499)],
    }),
  'a create': (board) => board.create(),
};

export async function scale() {
  const [small, large] = [await siteWith(1000, 0), await siteWith(100_000, options.elsewhere)];

  async function compare(work, request, atMost) {
    const timeOn =
      ({ server, board }) =>
      async () =>
        (await load(server, (n) => request(board, n), { connections: 1, seconds: options.seconds / 4 })).p50;
    const times = await alternate({ large: timeOn(large), small: timeOn(small) });
    report(`100,000 tasks: ${work}`, ' ms', times.large, {
      against: times.small,
      name: '1,000 tasks',
      atMost,
    });
  }

  for (const [work, request] of Object.entries(PAGES)) {
    for (const { server, board } of [small, large]) {
      const answer = await ask(server, request(board));
      assert.equal((answer.tasks ?? answer.data.guild.tasks.nodes).length, 50, work);
    }
    await compare(work, request, 1.5);
  }
  for (const [work, word] of Object.entries(SEARCHES)) {
    const search = (board) => board.getAfresh(`${board.path}/search?q=${word}`);
    const [{ title, snippet }] = (await ask(large.server, search(large.board))).results;
    assert.ok((title + snippet).includes(word), work);
    await compare(`search for ${work}`, search, 3);
  }
  for (const [work, [request, isRight]] of Object.entries(DASHBOARD)) {
    for (const { server, board } of [small, large])
      assert.ok(isRight((await ask(server, request(board))).data, board), work);
    await compare(work, request, 3);
  }
  for (const [work, request] of Object.entries(WRITES)) await compare(work, request, 1.5);
}
