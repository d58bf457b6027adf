import type { Task } from '../../../../entities/task';
import type { Reader } from '../../kernel/reader';

/** The task's assignees and watchers who see it now, and would not in another project. It is for whoever may move it there. */
export async function membersLosingSight(
  reader: Reader,
  task: Pick<Task, 'projectId' | 'assignedUserIds' | 'watcherIds'>,
  projectId: string,
) {
  reader.require('MANAGE_TASKS', task.projectId);
  const target = reader.project(projectId, 'MANAGE_TASKS');
  const concerned = await reader.directory.membershipsOf(reader.sql, [
    ...new Set([...task.assignedUserIds, ...task.watcherIds]),
  ]);
  return [...concerned.values()]
    .filter(({ access }) => access.can('VIEW_TASKS', task.projectId) && !access.can('VIEW_TASKS', target.id))
    .map(({ member }) => member.id);
}
