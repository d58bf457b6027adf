import type { Instant } from '../../../../entities/columns';
import type { TaskStatus } from '../../../../entities/project';
import type { Task } from '../../../../entities/task';
import type { TasksSortInput } from '../../../../schema/task-inputs';
import type { Sql } from '../../../platform/database/database';
import { plannedStatement, runPlanned, statement } from '../../../platform/database/statement';

// Statements on the order of a board. They run under the guild's lock, after the command has authorised.

type InColumn = [guildId: string, projectId: string, columnRank: number];

const IN_COLUMN = 'guild_id = $1 and project_id = $2 and column_rank = $3';

const neighbour = (condition: string, direction: string) => `
  select position from tasks where ${IN_COLUMN} ${condition} order by position ${direction} limit 1`;

export const findFirstPosition = statement<InColumn, { position: string }>(neighbour('', 'asc'));
export const findLastPosition = statement<InColumn, { position: string }>(neighbour('', 'desc'));

export const findPositionAfter = statement<[...InColumn, position: string], { position: string }>(
  neighbour('and position > $4', 'asc'),
);

export const findPositionBefore = statement<[...InColumn, position: string], { position: string }>(
  neighbour('and position < $4', 'desc'),
);

const SORT_VALUES = {
  DEADLINE: 'extract(epoch from due_at)::float8',
  PRIORITY: 'array_position((select enum_range(null::task_priority)), priority)',
  TEXT: 'text',
  CREATED: 'number',
  EFFORT: 'effort',
} satisfies Record<TasksSortInput['by'], string>;

/** What ordering needs of a task, with the value that it is sorted by. */
export interface Card extends Pick<Task, 'id' | 'columnRank' | 'position'> {
  value: string | number | null;
}

export const findCards = (
  sql: Sql,
  ...[guildId, projectId, rank, by]: [...InColumn, by: TasksSortInput['by']]
) =>
  runPlanned<Card>(
    sql,
    `select id, column_rank as "columnRank", position, ${SORT_VALUES[by]} as value
     from tasks where ${IN_COLUMN} order by position`,
    [guildId, projectId, rank],
  );

/** A column's tasks in order, with as much of their text as the log keeps. */
export const findTitles = plannedStatement<InColumn, Pick<Task, 'id' | 'text'>>(`
  select id, left(text, 200) as text from tasks where ${IN_COLUMN} order by position`);

/** Given a column, it passes over the tasks that have left that. */
export const setPositions = plannedStatement<
  [guildId: string, ids: string[], positions: string[], columnId: string | null]
>(`
  update tasks t set position = x.position
  from unnest($2::uuid[], $3::text[]) as x(id, position),
    lateral (select ctid, column_id from tasks where guild_id = $1 and id = x.id limit 1) found
  where t.ctid = found.ctid and ($4::uuid is null or found.column_id = $4)`);

/** Puts tasks at positions in one column. Only those that come from another get a new version. */
export const placeInColumn = plannedStatement<
  [
    guildId: string,
    ids: string[],
    positions: string[],
    columnId: string,
    rank: number,
    status: TaskStatus,
    now: Instant,
  ]
>(`
  update tasks t set position = x.position, column_id = $4, column_rank = $5, status = $6::task_status,
    version = version + (column_id <> $4)::int,
    as_imported = as_imported and status = $6,
    updated_at = case when column_id <> $4 then $7 else updated_at end,
    started_at = coalesce(started_at, case when $6 = 'IN_PROGRESS' then $7::timestamptz end),
    completed_at = case when $6 = 'DONE' then coalesce(completed_at, $7) end
  from unnest($2::uuid[], $3::text[]) as x(id, position) where t.guild_id = $1 and t.id = x.id`);

/** Gives some of a column's tasks its new rank and status. Returns a row for each. */
export const relabelColumn = plannedStatement<
  [
    guildId: string,
    projectId: string,
    columnId: string,
    rank: number,
    status: TaskStatus,
    now: Instant,
    limit: number,
  ],
  object
>(`
  update tasks set column_rank = $4, status = $5::task_status,
    version = version + (status <> $5)::int,
    updated_at = case when status <> $5 then $6 else updated_at end,
    started_at = coalesce(started_at, case when $5 = 'IN_PROGRESS' then $6::timestamptz end),
    completed_at = case when $5 = 'DONE' then coalesce(completed_at, $6) end
  where ctid = any(array(
    select ctid from tasks
    where guild_id = $1 and project_id = $2 and column_id = $3 and (column_rank <> $4 or status <> $5::task_status) limit $7))
  returning 1`);
