// The strict floor: like the floor, but on tables that already have the answer's names and values, so it maps nothing.
import express from 'express';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10, idleTimeoutMillis: 0 });
const run = async (name, text, values) => (await pool.query({ name, text, values })).rows;

const TASK = `id, number, version, url, project_id, column_id, status, text, description, priority, deadline,
  assigned_user_ids, assigned_role_ids, watchers_user_ids, label_ids, dependencies, subtasks, comment_count, attachments,
  in_bin, creator_id, creator_name, creation_date, started_at, completed_at, updated_at`;

const app = express().disable('etag');

app.get('/consumer/v1/guilds/:guildId/projects/:projectId/tasks', async ({ params }, response) => {
  const rows = await run(
    'tasks',
    `select ${TASK} from shaped.tasks where project_id = $1 order by place limit 101`,
    [params.projectId],
  );
  const tasks = rows.slice(0, 100);
  const ids = tasks.map(({ id }) => id);
  const [comments, history] = await Promise.all([
    run(
      'comments',
      'select task_id, id, text, date, author_id, author_name from shaped.comments where task_id = any($1) order by place',
      [ids],
    ),
    run(
      'history',
      'select task_id, type, date, author_id, changes from shaped.history where task_id = any($1) order by place',
      [ids],
    ),
  ]);
  const byId = new Map(tasks.map((task) => [task.id, Object.assign(task, { comments: [], history: [] })]));
  for (const { task_id, ...comment } of comments) byId.get(task_id).comments.push(comment);
  for (const { task_id, ...entry } of history) byId.get(task_id).history.push(entry);
  response.json({ task_ids: ids, tasks, has_more: rows.length > 100 });
});

app.listen(process.env.PORT, '127.0.0.1');
