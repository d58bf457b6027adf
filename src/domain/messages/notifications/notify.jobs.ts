import type { Row } from '../../../../entities/columns';
import { Member } from '../../../../entities/member';
import { Task } from '../../../../entities/task';
import { User } from '../../../../entities/user';
import type { Sql } from '../../../platform/database/database';
import { Job } from '../../kernel/background';
import { ignoreGone } from '../../kernel/gone';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { type Cause, isAmong } from './notification';
import { sendNotification } from './send-notification.jobs';

export interface TaskEvent {
  task: Row<Task>;
  cause: Cause;
}

const followerIdsOf = (task: Row<Task>) => [...task.assignedUserIds, ...task.watcherIds];

/** The members whom the tasks name, in person or by role, and whom a notification could reach. */
function followersOf({ guildId, services }: Reader, sql: Sql, tasks: Row<Task>[]): Promise<Row<Member>[]> {
  const roleIds = [...new Set(tasks.flatMap((task) => task.assignedRoleIds))];
  const named = [
    { id: { $in: [...new Set(tasks.flatMap(followerIdsOf))] } },
    { roleIds: { $overlap: roleIds } },
  ];
  const reachable = sql.em
    .createQueryBuilder(User, 'u')
    .select('id')
    .where({ disabled: false, ...(!services.settings.SLACK_BOT_TOKEN && { email: { $ne: null } }) });
  return sql.em
    .createQueryBuilder(Member)
    .where({
      guildId,
      id: { $in: reachable.getKnexQuery() },
      ...(!roleIds.includes(guildId) && { $or: named }),
    })
    .execute();
}

/** Queues a notification for each assignee and watcher who may see the task, except whoever acted. */
async function queueNotifications(reader: Reader, sql: Sql, events: TaskEvent[]): Promise<void> {
  const { guild, guildId, directory, services } = reader;
  const current = events.filter(
    ({ task }) => !task.inBin && directory.projects.get(task.projectId)?.inBin === false,
  );
  if (!guild.privateMessagesEnabled || current.length === 0) return;

  const tasks = current.map(({ task }) => task);
  const followers = new Map((await followersOf(reader, sql, tasks)).map((member) => [member.id, member]));
  const notifications = current.flatMap(({ task, cause }) => {
    const userIds = followerIdsOf(task);
    const concerned =
      task.assignedRoleIds.length > 0
        ? [...followers.values()].filter((member) => isAmong(member, userIds, task.assignedRoleIds))
        : [...new Set(userIds)].flatMap((id) => followers.get(id) ?? []);
    return concerned
      .filter(
        (member) =>
          member.id !== cause.actorId && directory.accessOf(member).can('VIEW_TASKS', task.projectId),
      )
      .map((member) => ({ guildId, userId: member.id, taskId: task.id, cause }));
  });
  await sendNotification.enqueueAll({ sql, services }, notifications);
}

/** A role may be the whole guild, so its members are found in a job, which no other guild's changes wait for. */
export const notifyRoles = new Job<{ guildId: string; taskId: string; cause: Cause }>(
  'notify-roles',
  async (ctx, { guildId, taskId, cause }) => {
    const reader = await readAsSystem(ctx, guildId).catch(ignoreGone);
    const [task] = (await reader?.byIds(Task, [taskId])) ?? [];
    if (reader && task)
      await ctx.services.db.transaction((sql) => queueNotifications(reader, sql, [{ task, cause }]));
  },
);

export async function notify(reader: Reader, sql: Sql, events: TaskEvent[]): Promise<void> {
  const { guild, guildId, services } = reader;
  if (!guild.privateMessagesEnabled) return;
  const hasRoles = ({ task }: TaskEvent) => task.assignedRoleIds.length > 0;
  await queueNotifications(
    reader,
    sql,
    events.filter((event) => !hasRoles(event)),
  );
  await notifyRoles.enqueueAll(
    { sql, services },
    events.filter(hasRoles).map(({ task, cause }) => ({ guildId, taskId: task.id, cause })),
  );
}
