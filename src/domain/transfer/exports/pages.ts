import type { SelectQueryBuilder } from '@mikro-orm/postgresql';
import type { Row } from '../../../../entities/columns';
import { Task } from '../../../../entities/task';
import { loopTurn } from '../../../platform/loop-turns';
import { TEXT_A_STATEMENT } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { slicesOf } from '../../kernel/slices';
import { accountNames } from '../../people/members/read-members';
import { listTasks, type TaskListRequest, type TaskScope } from '../../work/tasks/read-tasks';

// An export holds one page of records at a time, and no connection between them.

/** Gives the guild as the exporting member may see it now. */
export type ReadAfresh = () => Promise<Reader>;

/** The bytes of a task's long text that a list has left unread. */
const unreadIn = (task: object) =>
  ['description', 'subtasks'].reduce((sum, field) => {
    const value: unknown = Reflect.get(task, field);
    return sum + (typeof value === 'number' ? value : 0);
  }, 0);

/** A list's tasks, whole, each page with the reader that read it. */
export async function* taskPages(readAfresh: ReadAfresh, scope: TaskScope, list: TaskListRequest) {
  for (let after: string | undefined, hasMore = true; hasMore;) {
    const reader = await readAfresh();
    const { nodes, hasNextPage, cursorOf } = await listTasks(reader, scope, { ...list, after });
    for (const briefs of slicesOf(nodes, TEXT_A_STATEMENT, unreadIn)) {
      const long = await reader.byIds(
        Task,
        briefs.flatMap((task) => (unreadIn(task) > 0 ? task.id : [])),
      );
      const whole = (task: (typeof nodes)[number]) =>
        unreadIn(task) > 0 ? (long.find(({ id }) => id === task.id) ?? []) : (task as unknown as Row<Task>);
      yield { reader, tasks: briefs.flatMap(whole) };
    }
    [hasMore, after] = [hasNextPage, nodes.slice(-1).map(cursorOf)[0]];
    await loopTurn(reader.guildId);
  }
}

/** A query's rows in order of id, so many at a time. */
export async function* pagesById<T extends { id: string }>(
  readAfresh: ReadAfresh,
  size: number,
  query: (reader: Reader) => SelectQueryBuilder<T>,
) {
  for (let after: string | undefined; ;) {
    const reader = await readAfresh();
    const list = after ? query(reader).andWhere({ id: { $gt: after } }) : query(reader);
    const rows = await list.orderBy({ id: 'asc' }).limit(size).execute<Row<T>[]>();
    if (rows.length > 0) yield { reader, rows };
    if (rows.length < size) return;
    after = (rows.at(-1) as unknown as T).id;
    await loopTurn(reader.guildId);
  }
}

/** Those of the members' addresses that the reader may know. */
export async function addressesOf(reader: Reader, ids: string[]): Promise<Map<string, string | null>> {
  const known = reader.access.can('MANAGE_MEMBERS') ? ids : ids.filter((id) => id === reader.userId);
  const accounts = known.length > 0 ? await accountNames(reader, known) : [];
  return new Map(accounts.map(({ id, email }) => [id, email]));
}

export const namesOf = ({ directory, sql }: Reader, ids: string[]) => directory.namesOf(sql, ids);

export const linksOf = ({ parentId, dependencyIds }: Row<Task>) =>
  parentId ? [parentId, ...dependencyIds] : dependencyIds;
