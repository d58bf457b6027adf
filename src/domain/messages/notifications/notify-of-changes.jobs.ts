import { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import type { Task } from '../../../../entities/task';
import { Consumer } from '../../kernel/background';
import { without } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import type { Cause } from './notification';
import { findFollowedTasks } from './notifications.sql';
import { notify, type TaskEvent } from './notify.jobs';

type AssigneeField = 'assignedUserIds' | 'assignedRoleIds';

const editOf = ({ fields }: Row<Change>, name: AssigneeField) =>
  fields.find(({ field }) => field === name) as
    { from?: string[]; to?: string[]; withheld?: true } | undefined;

const isTaskEvent = (change: Row<Change>) =>
  change.type === 'task.created' ||
  change.type === 'comment.created' ||
  (change.type === 'task.updated' &&
    !!(editOf(change, 'assignedUserIds') ?? editOf(change, 'assignedRoleIds')));

/** The task may have changed since: those whom it began with are those whom its first edit found there. */
async function firstAssignees(reader: Reader, task: Row<Task>): Promise<(field: AssigneeField) => string[]> {
  const history =
    task.version === 1
      ? []
      : await reader.sql.em
          .createQueryBuilder(Change)
          .where({ guildId: reader.guildId, taskId: task.id, type: 'task.updated' })
          .orderBy({ seq: 'asc' })
          .execute<Row<Change>[]>();
  return (field) => history.map((change) => editOf(change, field)).find(Boolean)?.from ?? task[field];
}

async function causeOf(reader: Reader, change: Row<Change>, task: Row<Task>): Promise<Cause | undefined> {
  const { type, actorId, entityId } = change;
  if (type === 'comment.created') return { kind: 'comment', actorId, commentId: entityId };

  const added =
    type === 'task.created'
      ? await firstAssignees(reader, task)
      : (field: AssigneeField) => without(editOf(change, field)?.to ?? [], editOf(change, field)?.from ?? []);
  const stillAssigned = (field: AssigneeField) => added(field).filter((id) => task[field].includes(id));
  const [userIds, roleIds] = [stillAssigned('assignedUserIds'), stillAssigned('assignedRoleIds')];
  const isUnknown =
    editOf(change, 'assignedUserIds')?.withheld ?? editOf(change, 'assignedRoleIds')?.withheld;
  return userIds.length + roleIds.length > 0 || isUnknown
    ? { kind: 'assignment', actorId, userIds, roleIds }
    : undefined;
}

export const notifyOfChanges = new Consumer('notices', async (reader, changes) => {
  const candidates = reader.guild.privateMessagesEnabled ? changes.filter(isTaskEvent) : [];
  if (candidates.length === 0) return;
  const followed = await findFollowedTasks(
    reader.sql,
    reader.guildId,
    candidates.flatMap(({ taskId }) => taskId ?? []),
  );
  const tasks = new Map(followed.map((task) => [task.id, task]));

  const events: TaskEvent[] = [];
  for (const change of candidates) {
    const task = tasks.get(change.taskId ?? '');
    const cause = task && (await causeOf(reader, change, task));
    if (task && cause) events.push({ task, cause });
  }
  await notify(reader, reader.sql, events);
});
