import { groupBy } from '../../../platform/group-by';
import { batchesOf } from '../../kernel/id-lists';
import { slicesOf } from '../../kernel/slices';
import { type Contents, IMAGE_URL, type Records } from '../records';
import { referrersFirst } from './referrers-first';
import type { Ordering, Part, Parts, PlannedComment, Work, WrittenKind } from './steps';

// A step holds the guild's lock, so it is kept to a fraction of a second. Most of that goes into indexing text.

/** A step's weight: the characters of its JSON, and more for each record. */
const STEP_WEIGHT = 250_000;
const RECORD_WEIGHT = 1000;
/** For a record whose rule asks the database something of its own. */
const SLOW_RECORD_WEIGHT = 8000;
const COMMENT_WEIGHT = 200;
const ORDERED_AT_A_TIME = 500;

/** The ids of the guild's members and roles, by those in the file. */
export type Matches = Record<'people' | 'roles', Map<string, string>>;

function* steps<K extends WrittenKind>(kind: K, parts: Iterable<Parts[K]>, weight = SLOW_RECORD_WEIGHT) {
  const weigh = (part: Parts[K]) =>
    weight +
    JSON.stringify(part).length +
    COMMENT_WEIGHT * (('comments' in part && part.comments?.length) || 0);
  for (const some of slicesOf(parts, STEP_WEIGHT, weigh)) yield { kind, parts: some } as Work;
}

const located = <R extends { id: string; where?: string }>(records: R[], where: (record: R) => string) =>
  records.map((record) => ({ ...record, where: record.where ?? where(record) }));

const followUp = <R>({ id, where }: Part<unknown>, fields: R) => ({
  id,
  where,
  isFollowUp: true as const,
  ...fields,
});

/** A time identifies a comment within its task, so those that share one are set a millisecond apart. */
function spacedOut(comments: Records['comments'][]): PlannedComment[] {
  const timed = comments.filter(({ createdAt }) => createdAt !== null);
  const timeOf = ({ createdAt }: PlannedComment) => Date.parse(createdAt ?? '');
  let last = -Infinity;
  for (const comment of timed.sort((a, b) => timeOf(a) - timeOf(b))) {
    last = Math.max(timeOf(comment), last + 1);
    comment.createdAt = new Date(last).toISOString();
  }
  return comments.map(({ taskId: _, ...comment }) => comment);
}

type LocatedTask = Records['tasks'] & { where: string };

/** Two names in a file may be one member. */
export const matched = (ids: string[], among: Map<string, string>) => [
  ...new Set(ids.flatMap((id) => among.get(id) ?? [])),
];

/** Each task without its links, which may lead to later ones. Comments that do not fit its step follow it. */
function* taskParts(tasks: LocatedTask[], allComments: Records['comments'][], { people, roles }: Matches) {
  const commentsOf = groupBy(allComments, ({ taskId }) => taskId);
  for (const task of tasks) {
    const all = spacedOut(commentsOf.get(task.id) ?? []);
    const [comments, ...more] = slicesOf(all, STEP_WEIGHT, ({ text }) => 2 * COMMENT_WEIGHT + text.length);
    yield {
      ...task,
      assignedUserIds: matched(task.assignedUserIds, people),
      watcherIds: matched(task.watcherIds, people),
      assignedRoleIds: matched(task.assignedRoleIds, roles),
      parentId: task.parentId ? undefined : null,
      dependencyIds: task.dependencyIds.length > 0 ? undefined : [],
      comments,
    };
    for (const comments of more) yield followUp(task, { comments });
  }
}

/** A task gets its blockers before they get theirs, so that the search for a cycle never has far to go. */
function* linkParts(tasks: LocatedTask[]) {
  for (const task of tasks) if (task.parentId) yield followUp(task, { parentId: task.parentId });
  for (const task of referrersFirst(tasks, ({ dependencyIds }) => dependencyIds))
    if (task.dependencyIds.length > 0) yield followUp(task, { dependencyIds: task.dependencyIds });
}

/** For the columns whose order is not that in which their tasks were made. */
function* orderings(tasks: LocatedTask[]): Generator<Ordering> {
  const placed = tasks.filter(({ position }) => position !== null);
  for (const column of groupBy(placed, ({ projectId, columnId }) => `${projectId} ${columnId}`).values()) {
    const sorted = column.toSorted((a, b) => ((a.position ?? '') < (b.position ?? '') ? -1 : 1));
    if (sorted.every((task, index) => task === column[index])) continue;
    for (const some of [...batchesOf(sorted, ORDERED_AT_A_TIME)].reverse())
      yield { kind: 'order', taskIds: some.map(({ id }) => id) };
  }
}

/** The steps of an import, in an order in which nothing is referred to before it is there. */
export function* cutIntoSteps(
  contents: Contents,
  files: Parts['files'][],
  matches: Matches,
): Generator<Work> {
  const projects = located(contents.projects, ({ name }) => `project ${name}`);
  const tasks = located(contents.tasks, ({ number, text }) => `task ${number ? `#${number}` : text}`);
  const documents = located(contents.documents, ({ title }) => `document ${title}`);
  const folders = referrersFirst(contents.folders, ({ parentId }) => (parentId ? [parentId] : [])).reverse();
  const showsImages = ({ content }: Records['documents']) => content.search(IMAGE_URL) >= 0;

  yield* steps(
    'labels',
    located(contents.labels, ({ name }) => `label ${name}`),
  );
  // A project in the bin takes nothing new, so it goes there last.
  yield* steps(
    'projects',
    projects.map((each) => ({ ...each, inBin: each.inBin ? undefined : false })),
  );
  yield* steps(
    'milestones',
    located(contents.milestones, ({ name }) => `milestone ${name}`),
  );
  yield* steps('tasks', taskParts(tasks, contents.comments, matches), RECORD_WEIGHT);
  yield* steps('tasks', linkParts(tasks));
  yield* orderings(tasks);
  yield* steps(
    'topics',
    located(contents.topics, ({ name }) => `topic ${name}`),
  );
  // An image's address is known only once it is in its document.
  yield* steps(
    'documents',
    documents.map((each) => (showsImages(each) ? { ...each, content: undefined } : each)),
  );
  yield* steps(
    'tickets',
    located(contents.tickets, ({ title }) => `ticket ${title}`),
  );
  yield* steps(
    'folders',
    located(folders, ({ name }) => `folder ${name}`),
  );
  yield* steps('files', files);
  yield* steps(
    'documents',
    documents.filter(showsImages).map((each) => followUp(each, { content: each.content })),
  );
  yield* steps(
    'projects',
    projects.filter(({ inBin }) => inBin).map((each) => followUp(each, { inBin: true })),
  );
}
