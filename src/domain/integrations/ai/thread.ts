import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import { Coworker } from '../../../../entities/coworker';
import { readLongText } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { memberNames } from '../../people/members/read-members';
import { childrenOfTasks } from '../../work/tasks/read-task-children';
import { clip } from './prompts';

const MAX_COMMENT_BYTES = 4000;

/** What the guild calls each of these members and coworkers. */
export async function namesOf(reader: Reader, ids: string[]): Promise<Map<string, string>> {
  const names = await memberNames(reader, [...new Set(ids)]);
  const others = ids.filter((id) => !names.has(id));
  for (const { id, name } of await reader.byIds(Coworker, [...new Set(others)])) names.set(id, name);
  return names;
}

/** The newest comments of a task that the caller has read, oldest first. */
export async function newestComments(reader: Reader, taskId: string, limit: number): Promise<Row<Comment>[]> {
  const [found] = await childrenOfTasks(reader, [taskId], 'comments', { limit, fromEnd: true });
  const rows = found?.rows.toReversed() ?? [];
  const unread = rows.flatMap(({ id, text }) => (typeof text === 'number' ? { key: id, bytes: text } : []));
  const texts = await readLongText(reader, Comment, 'text', unread);
  return rows.flatMap((row) => {
    const text = typeof row.text === 'number' ? texts.get(row.id) : row.text;
    return text === undefined ? [] : { ...row, text };
  });
}

/** Comments as a model is shown them. */
export async function threadOf(reader: Reader, comments: Row<Comment>[]) {
  const names = await namesOf(
    reader,
    comments.map(({ authorId }) => authorId),
  );
  return comments.map(({ authorId, createdAt, text }) => ({
    author: names.get(authorId) ?? 'a former member',
    date: createdAt.slice(0, 10),
    text: clip(text, MAX_COMMENT_BYTES),
  }));
}
