import type { Row } from '../../../entities/columns';
import { Member } from '../../../entities/member';
import type { Task } from '../../../entities/task';
import { User } from '../../../entities/user';
import type { Sql } from '../../platform/database/database';
import type { Reader } from '../kernel/reader';
import { type Cause, isAmong } from './notice';
import { sendNotice } from './send-notice.jobs';

export interface Occasion {
  task: Row<Task>;
  cause: Cause;
}

const followerIdsOf = (task: Row<Task>) => [...task.assignedUserIds, ...task.watcherIds];

/** The members whom the tasks name, in person or by role, and whom a notice could reach. */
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

/** Queues a notice for each assignee and watcher who may see the task, except whoever acted. */
export async function notify(reader: Reader, sql: Sql, occasions: Occasion[]): Promise<void> {
  const { guild, guildId, directory, services } = reader;
  const current = occasions.filter(
    ({ task }) => !task.inBin && directory.projects.get(task.projectId)?.inBin === false,
  );
  if (!guild.privateMessagesEnabled || current.length === 0) return;

  for (const member of await followersOf(
    reader,
    sql,
    current.map(({ task }) => task),
  )) {
    const access = directory.accessOf(member);
    for (const { task, cause } of current) {
      const isTold =
        member.id !== cause.actorId &&
        isAmong(member, followerIdsOf(task), task.assignedRoleIds) &&
        access.can('VIEW_TASKS', task.projectId);
      if (isTold)
        await sendNotice.enqueue({ sql, services }, { guildId, userId: member.id, taskId: task.id, cause });
    }
  }
}
