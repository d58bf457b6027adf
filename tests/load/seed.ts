import { randomUUID } from 'node:crypto';
import { WEEKDAYS } from '../../entities/guild';
import { race } from '../support/waiting';

// Heavy guilds, made by copying in SQL a record that the API made. A copied long value stays compressed, so this is quick.

/** Text of a given length. Its first character makes Node hold each of them in two bytes. */
export const wideText = (length) => '…'.padEnd(length, 'x');

/** Copies the rows that `from` selects as `t`, with some columns changed. Search is not told, which saves most of the time. */
export async function copyRows(sql, table, from, changes) {
  const columns = Object.keys((await sql(`select * from ${table} limit 1`))[0]);
  const values = columns.map((column) => changes[column] ?? `t."${column}"`);
  await sql(`set local session_replication_role = replica;
    insert into ${table} (${columns.map((column) => `"${column}"`)}) select ${values} from ${table} t, ${from}`);
}

const listOf = (ids) => `'{${ids}}'::uuid[]`;

/** `count` tasks alike, the first made through the API. Returns their ids in the board's order. */
export async function addTasksLike(sql, guild, count, fields = {}) {
  const first = await guild.newTask(fields);
  const ids = Array.from({ length: count - 1 }, () => randomUUID());
  await copyRows(sql, 'tasks', `unnest(${listOf(ids)}) with ordinality x(id, n) where t.id = '${first.id}'`, {
    id: 'x.id',
    number: 't.number + x.n',
    position: `t.position || lpad(x.n::text, 6, '0') || 'V'`,
  });
  await sql(`update guild_counters set last_task_number = last_task_number + $2 where guild_id = $1`, [
    guild.id,
    count - 1,
  ]);
  return [first.id, ...ids];
}

/** Gives each of the default project's tasks `count` comments with this text. */
export async function addComments(sql, guild, taskIds, count, text) {
  const first = await guild.owner.ok.post(`${guild.tasks}/${taskIds[0]}/comments`, { text });
  const from = `unnest(${listOf(taskIds)}) task, generate_series(1, ${count}) n
    where t.guild_id = '${guild.id}' and t.task_id = '${taskIds[0]}' and (task <> t.task_id or n > 1)`;
  await copyRows(sql, 'comments', from, {
    id: 'gen_random_uuid()',
    task_id: 'task',
    created_at: `t.created_at - (n - 1) * interval '1 s'`,
  });
  await sql(`update tasks set comment_count = $2 where id = any($1)`, [taskIds, count]);
  return first;
}

/** 100 tasks that each wait for `each` tasks of their own in another project. Returns each one's blockers. */
export async function addBlockedTasks(sql, guild, each, fields) {
  const taskIds = await addTasksLike(sql, guild, 100);
  const { id: project_id } = await guild.newProject();
  const blockerIds = await addTasksLike(sql, guild, 100 * each, { project_id, ...fields });
  await sql(
    `update tasks t set dependency_ids = ($3::uuid[])[(x.n - 1) * $4 + 1 : x.n * $4]
     from unnest($2::uuid[]) with ordinality x(id, n) where t.guild_id = $1 and t.id = x.id`,
    [guild.id, taskIds, blockerIds, each],
  );
  return taskIds.map((_, index) => blockerIds.slice(index * each, (index + 1) * each));
}

/** Hosts with so many daily series each, and a link for a year of their time in 5-minute steps. */
export async function addBusyHosts(sql, guild, count, series) {
  const hosts = [guild.owner, ...(await race(count - 1, () => guild.member({ preset: 'admin' })))];
  for (const host of hosts) await host.ok.put(`${guild.path}/members/${host.id}`, { bookable: true });
  const { id } = await guild.owner.ok.post(`${guild.path}/events`, {
    title: 'Series',
    start: '2020-01-06T00:00:00Z',
    end: '2020-01-06T00:01:00Z',
    repeat_interval_days: 1,
    timezone: 'Europe/Berlin',
  });
  const from = `unnest('{${hosts.map((host) => host.id)}}'::text[]) host, generate_series(1, ${series}) n where t.id = '${id}'`;
  const shifted = (column) => `t."${column}" + n * interval '2 minutes'`;
  await copyRows(sql, 'calendar_events', from, {
    id: 'gen_random_uuid()',
    creator_id: 'host',
    start: shifted('start'),
    end: shifted('end'),
  });
  return guild.owner.ok.post(`/calendar/booking-links/${guild.id}`, {
    name: 'Call',
    slot_duration_minutes: 5,
    slot_step_minutes: 5,
    max_advance_days: 366,
    availability: WEEKDAYS.map((day) => ({ weekday: day.toLowerCase(), start: '00:00', end: '24:00' })),
    host_user_ids: hosts.map((host) => host.id),
  });
}

/** Edits a task so many times, and returns the cursor from before the edits. */
export async function editTimes(guild, taskId, count) {
  const { guild: before } = await guild.owner.ok.graphql(`{ guild(id: "${guild.id}") { cursor } }`);
  for (let edit = 0; edit < count; edit++) {
    await guild.owner.ok.graphql(
      `mutation ($g: ID!, $id: ID!, $text: String) { taskUpdate(guildId: $g, id: $id, input: { text: $text }) { id } }`,
      { g: guild.id, id: taskId, text: `Edit ${edit}` },
    );
  }
  return before.cursor;
}

export const CHANGES_WITH_COMMENTS = `subscription ($guildId: ID!, $after: String) {
  changes(guildId: $guildId, after: $after) { fields { to } task { comments(last: 2000) { nodes { text } } } } }`;

export const aliases = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(' ');
