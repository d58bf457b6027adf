// The floor: what a careful person would write by hand for the same tables and the same JSON, with one prepared
// statement per table, and no authentication, permissions, validation, logging or cache.
import express from 'express';
import { generateKeyBetween } from 'fractional-indexing';
import pg from 'pg';
import { v7 as uuid } from 'uuid';
import { WebSocketServer } from 'ws';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10, idleTimeoutMillis: 0 });
const run = async (db, name, text, values) => (await db.query({ name, text, values })).rows;

const STATUS = { TODO: 0, IN_PROGRESS: 1, DONE: 2 };
const PRIORITY = { LOW: 0, NORMAL: 1, HIGH: 2, URGENT: 3 };
const NUMBERS = { status: STATUS, priority: PRIORITY };

// Names are read once, as the product keeps them too.
const NAMES = new Map(
  (await pool.query('select id, name from users')).rows.map(({ id, name }) => [id, name]),
);

const toComment = (row) => ({
  id: row.id,
  text: row.text,
  date: row.created_at,
  author_id: row.author_id,
  author_name: NAMES.get(row.author_id),
  edited_at: row.edited_at ?? undefined,
});

const toChange = ({ field, from, to }) => [
  field,
  { from: NUMBERS[field]?.[from] ?? from, to: NUMBERS[field]?.[to] ?? to },
];

const toEntry = (row) => ({
  type: row.type,
  date: row.at,
  author_id: row.actor_id ?? undefined,
  changes: row.fields.length > 0 ? Object.fromEntries(row.fields.map(toChange)) : undefined,
});

const toTask = (row) => ({
  id: row.id,
  number: row.number,
  version: row.version,
  external_id: row.external_id ?? undefined,
  url: `${process.env.PUBLIC_URL}/?guild=${row.guild_id}&project=${row.project_id}&task=${row.id}`,
  project_id: row.project_id,
  column_id: row.column_id,
  status: STATUS[row.status],
  text: row.text,
  description: row.description ?? undefined,
  priority: PRIORITY[row.priority],
  effort: row.effort ?? undefined,
  deadline: row.deadline ?? undefined,
  repeat_days_interval: row.repeat_days_interval ?? undefined,
  repeat_at_day_of_month: row.repeat_at_day_of_month ?? undefined,
  repeat_end_date: row.repeat_end_date ?? undefined,
  milestone_id: row.milestone_id ?? undefined,
  assigned_user_ids: row.assigned_user_ids,
  assigned_role_ids: row.assigned_role_ids,
  watchers_user_ids: row.watcher_ids,
  label_ids: row.label_ids,
  dependencies: row.dependency_ids,
  subtasks: row.subtasks,
  comment_count: row.comment_count,
  comments: [],
  history: [],
  attachments: [],
  in_bin: row.in_bin,
  delete_at: row.delete_at ?? undefined,
  parent_id: row.parent_id ?? undefined,
  creator_id: row.creator_id,
  creator_name: NAMES.get(row.creator_id),
  creation_date: row.created_at,
  started_at: row.started_at ?? undefined,
  completed_at: row.completed_at ?? undefined,
  updated_at: row.updated_at,
});

async function withChildren(guildId, rows) {
  const tasks = new Map(rows.map((row) => [row.id, toTask(row)]));
  const values = [guildId, [...tasks.keys()]];
  const [comments, changes] = await Promise.all([
    run(
      pool,
      'comments',
      'select id, task_id, text, author_id, created_at, edited_at from comments where guild_id = $1 and task_id = any($2) order by created_at',
      values,
    ),
    run(
      pool,
      'history',
      'select task_id, type, at, actor_id, fields from changes where guild_id = $1 and task_id = any($2) order by seq',
      values,
    ),
  ]);
  for (const row of comments) tasks.get(row.task_id).comments.push(toComment(row));
  for (const row of changes) tasks.get(row.task_id).history.push(toEntry(row));
  return [...tasks.values()];
}

async function createTask(db, { guildId, projectId }, body) {
  const [head] = await run(
    db,
    'lock',
    'select counter, last_task_number from guild_counters where guild_id = $1 for update',
    [guildId],
  );
  const [last] = await run(
    db,
    'last',
    'select position from tasks where guild_id = $1 and project_id = $2 and column_rank = 0 order by position desc limit 1',
    [guildId, projectId],
  );
  const [userId] = body.assigned_user_ids;
  const [row] = await run(
    db,
    'insert-task',
    `insert into tasks (guild_id, id, project_id, number, version, text, priority, subtasks, status, column_id, column_rank, position,
       assigned_user_ids, assigned_role_ids, watcher_ids, label_ids, dependency_ids, comment_count, in_bin, creator_id, created_at, updated_at)
     values ($1, $2, $3, $4, 1, $5, 'NORMAL', '[]', 'TODO', $6, 0, $7, $8, '{}', '{}', $9, '{}', 0, false, $10, now(), now()) returning *`,
    [
      guildId,
      uuid(),
      projectId,
      head.last_task_number + 1,
      body.text,
      body.column_id,
      generateKeyBetween(last?.position, null),
      body.assigned_user_ids,
      body.label_ids,
      userId,
    ],
  );
  const seq = Number(head.counter) + 1;
  await run(
    db,
    'insert-change',
    `with moved as (update guild_counters set counter = $2, last_task_number = $3 where guild_id = $1)
     insert into changes (guild_id, seq, command, type, entity_id, title, project_id, task_id, actor_id, at, fields, audience)
     values ($1, $2, $2, 'task.created', $4::uuid, $5, $6, $4, $7, now(), '[]', $8)`,
    [guildId, seq, row.number, row.id, row.text, projectId, userId, [`VIEW_TASKS ${projectId}`]],
  );
  return { ...toTask(row), history: [{ type: 'task.created', date: row.created_at, author_id: userId }] };
}

const TASKS = '/consumer/v1/guilds/:guildId/projects/:projectId/tasks';
const app = express().disable('etag');

app.get(TASKS, async ({ params: { guildId, projectId } }, response) => {
  const rows = await run(
    pool,
    'tasks',
    'select * from tasks where guild_id = $1 and project_id = $2 order by column_rank, position limit 101',
    [guildId, projectId],
  );
  const tasks = await withChildren(guildId, rows.slice(0, 100));
  response.json({ task_ids: tasks.map(({ id }) => id), tasks, has_more: rows.length > 100 });
});

app.get(`${TASKS}/:taskId`, async ({ params: { guildId, taskId } }, response) => {
  const rows = await run(pool, 'task', 'select * from tasks where guild_id = $1 and id = $2', [
    guildId,
    taskId,
  ]);
  response.json((await withChildren(guildId, rows))[0]);
});

app.post(TASKS, express.json(), async ({ params, body }, response) => {
  const db = await pool.connect();
  let task;
  try {
    await db.query('begin');
    task = await createTask(db, params, body);
    await db.query('commit');
  } finally {
    db.release();
  }
  response.status(201).json(task);

  if (sockets.clients.size === 0) return;
  const changes = {
    cursor: task.id,
    type: 'task.created',
    task: { id: task.id, number: task.number, text: task.text, status: 'TODO', position: 'a0' },
  };
  const message = JSON.stringify({ id: '1', type: 'next', payload: { data: { changes } } });
  for (const socket of sockets.clients) socket.send(message);
});

const sockets = new WebSocketServer({ server: app.listen(process.env.PORT, '127.0.0.1') });
