import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import { Task } from '../../../../entities/task';
import { without } from '../../kernel/id-lists';
import { findValues } from '../../kernel/records.sql';
import { editOf, mentionOf, newsOf } from './news';
import { findFirstAssignees, findFollowedTasks, findWaitingTasks, type FollowedTask } from './news.sql';
import { isAmong, type News, type Notifier } from './notifier';

const MAX_NAMED = 10;
const ASSIGNEE_FIELDS = ['assignedUserIds', 'assignedRoleIds'] as const;

const completes = (change: Row<Change>) => editOf(change, 'status')?.to === 'DONE';

export const isTaskNews = (change: Row<Change>) =>
  ['task.created', 'comment.created', 'comment.updated'].includes(change.type) ||
  (change.type === 'task.updated' &&
    (completes(change) || [...ASSIGNEE_FIELDS, 'description'].some((field) => editOf(change, field))));

/** Beside its assignees and watchers: its creator, and those who had commented by then. */
const participantsOf = ({ creatorId, commenters }: FollowedTask, { seq }: Row<Change>) => [
  creatorId,
  ...Object.keys(commenters).filter((id) => Number(commenters[id]) < seq),
];

/** The new assignees are told even if they have muted the task. */
async function tellOfAssignment(
  notifier: Notifier,
  task: FollowedTask,
  news: News,
  userIds: string[],
  roleIds: string[],
) {
  await notifier.tellOf(task, await notifier.membersAmong(userIds, roleIds), news);
  const others = (await notifier.followersOf(task)).filter((member) => !isAmong(member, userIds, roleIds));
  const assignees = { userIds: userIds.slice(0, MAX_NAMED), roleIds: roleIds.slice(0, MAX_NAMED) };
  await notifier.tellOf(task, others, { ...news, particulars: { assignees } });
}

/** The assignees that the change added and the task still has. For a new task that was edited since, the log has its first ones. */
async function addedTo(
  { system }: Notifier,
  task: FollowedTask,
  change: Row<Change>,
  field: (typeof ASSIGNEE_FIELDS)[number],
) {
  const { from = [], to = [] } = (editOf(change, field) ?? {}) as { from?: string[]; to?: string[] };
  const isNew = change.type === 'task.created';
  const [first] =
    isNew && task.version > 1 ? await findFirstAssignees(system.sql, system.guildId, task.id, field) : [];
  const added = isNew ? (first?.ids ?? task[field]) : without(to, from);
  return added.filter((id) => task[field].includes(id));
}

async function tellOfTask(notifier: Notifier, task: FollowedTask, change: Row<Change>): Promise<void> {
  const { sql, guildId } = notifier.system;
  const userIds = await addedTo(notifier, task, change, 'assignedUserIds');
  const roleIds = await addedTo(notifier, task, change, 'assignedRoleIds');
  if (userIds.length + roleIds.length > 0 || ASSIGNEE_FIELDS.some((field) => editOf(change, field)?.withheld))
    await tellOfAssignment(notifier, task, newsOf('ASSIGNED', change), userIds, roleIds);

  if (task.mayMention && (change.type === 'task.created' || editOf(change, 'description'))) {
    const [stored] = await findValues(sql, Task, 'description', guildId, [task.id]);
    await notifier.tellOf(task, await notifier.mentionedIn(stored?.description), mentionOf(change));
  }
  if (completes(change) && task.status === 'DONE') {
    const followers = await notifier.followersOf(task, participantsOf(task, change));
    await notifier.tellOf(task, followers, newsOf('COMPLETED', change));
  }
}

async function tellOfComment(notifier: Notifier, task: FollowedTask, change: Row<Change>): Promise<void> {
  const { entityId: commentId } = change;
  const [comment] = await findValues(notifier.system.sql, Comment, 'text', change.guildId, [commentId]);
  if (!comment) return;
  const mentioned = await notifier.mentionedIn(comment.text);
  await notifier.tellOf(task, mentioned, { ...mentionOf(change), commentId });
  if (change.type !== 'comment.created') return;
  const mentionedIds = new Set(mentioned.map(({ id }) => id));
  const followers = await notifier.followersOf(task, participantsOf(task, change));
  const others = followers.filter(({ id }) => !mentionedIds.has(id));
  await notifier.tellOf(task, others, { ...newsOf('COMMENTED', change), commentId });
}

async function followedTasks({ system }: Notifier, ids: string[]) {
  const tasks = ids.length > 0 ? await findFollowedTasks(system.sql, system.guildId, ids) : [];
  return new Map(tasks.map((task) => [task.id, task]));
}

/** A member is told when the last blocker that they can see is done, and once however many a batch completes. */
async function tellOfUnblocking(
  notifier: Notifier,
  completions: Map<string, { blocker: FollowedTask; change: Row<Change> }>,
) {
  const { sql, guildId } = notifier.system;
  const waiting = completions.size > 0 ? await findWaitingTasks(sql, guildId, [...completions.keys()]) : [];
  const tasks = await followedTasks(
    notifier,
    waiting.map(({ id }) => id),
  );
  for (const { id, blockerIds, stillBlockedIn } of waiting) {
    const task = tasks.get(id);
    const done = blockerIds.flatMap((blockerId) => completions.get(blockerId) ?? []);
    const change = done.map((each) => each.change).sort((a, b) => b.seq - a.seq)[0];
    if (!task || !change) continue;
    const freed = (await notifier.followersOf(task, participantsOf(task, change))).filter(
      (member) =>
        done.some(({ blocker }) => notifier.sees(member, blocker.projectId)) &&
        !stillBlockedIn.some((projectId) => notifier.sees(member, projectId)),
    );
    const news = newsOf('UNBLOCKED', change);
    await notifier.tellOf(task, freed, { ...news, key: `UNBLOCKED ${id} ${news.batch}` });
  }
}

export async function tellOfTasks(notifier: Notifier, changes: Row<Change>[]): Promise<void> {
  const tasks = await followedTasks(
    notifier,
    changes.flatMap(({ taskId }) => taskId ?? []),
  );
  const completions = new Map<string, { blocker: FollowedTask; change: Row<Change> }>();
  for (const change of changes) {
    const task = tasks.get(change.taskId ?? '');
    if (!task) continue;
    await (change.entityId === task.id ? tellOfTask : tellOfComment)(notifier, task, change);
    if (completes(change) && task.status === 'DONE') completions.set(task.id, { blocker: task, change });
  }
  await tellOfUnblocking(notifier, completions);
}
