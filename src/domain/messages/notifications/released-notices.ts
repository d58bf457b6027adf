import { digest } from '../../../platform/secrets';
import { findFollowedTasks } from './news.sql';
import { isAmong, type Notifier } from './notifier';

/** A job as the first release queued it, before notifications were stored. Without `userId` it is for all followers. */
export interface ReleasedNotice {
  guildId: string;
  userId?: string;
  taskId: string;
  cause:
    | { kind: 'assignment'; actorId: string | null; userIds: string[]; roleIds: string[] }
    | { kind: 'comment'; actorId: string | null; commentId: string }
    | { kind: 'deadline'; actorId: null; deadline: string };
}

export async function tellAsReleased(notifier: Notifier, { guildId, userId, taskId, cause }: ReleasedNotice) {
  const [found] = await findFollowedTasks(notifier.system.sql, guildId, [taskId]);
  if (!found) return;
  const task = userId ? { ...found, assignedUserIds: [], assignedRoleIds: [], watcherIds: [userId] } : found;
  const key = `released ${digest(JSON.stringify([userId, taskId, cause]))}`;
  const news = { key, batch: key, at: notifier.system.ctx.now, actorId: cause.actorId };
  const followers = await notifier.followersOf(task);
  if (cause.kind === 'assignment') {
    const { userIds, roleIds } = cause;
    const assigned = followers.filter((member) => isAmong(member, userIds, roleIds));
    const others = followers.filter((member) => !assigned.includes(member));
    await notifier.tellOf(task, assigned, { ...news, kind: 'ASSIGNED' });
    await notifier.tellOf(task, others, {
      ...news,
      kind: 'ASSIGNED',
      particulars: { assignees: { userIds, roleIds } },
    });
  } else if (cause.kind === 'comment') {
    await notifier.tellOf(task, followers, { ...news, kind: 'COMMENTED', commentId: cause.commentId });
  } else {
    await notifier.tellOf(task, followers, {
      ...news,
      kind: 'DUE_SOON',
      particulars: { deadline: cause.deadline },
    });
  }
}
