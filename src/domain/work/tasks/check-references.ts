import type { Row } from '../../../../entities/columns';
import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { Task } from '../../../../entities/task';
import { AppError, unknownReference } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import { requireAssignable, requireMembers } from '../../kernel/member-references';
import { requireRoom } from '../../kernel/quotas';
import { findPathToTask } from './task-references.sql';

type References = Pick<
  Row<Task>,
  | 'projectId'
  | 'assignedUserIds'
  | 'assignedRoleIds'
  | 'watcherIds'
  | 'labelIds'
  | 'dependencyIds'
  | 'milestoneId'
>;

const assigneeCount = (task?: References) =>
  task ? task.assignedUserIds.length + task.assignedRoleIds.length : 0;

/** Checks what a task newly names. What it named before was checked then, and may since have gone out of sight. */
export async function checkReferences(
  tx: GuildTransaction,
  next: References & { id: string },
  before?: References,
) {
  const added = (list: Exclude<keyof References, 'projectId' | 'milestoneId'>) =>
    without(next[list], before?.[list] ?? []);

  await requireAssignable(tx, added('assignedUserIds'), 'assignedUserIds');
  await requireMembers(tx, added('watcherIds'), 'watcherIds');
  if (added('assignedRoleIds').some((id) => !tx.directory.roles.has(id))) {
    throw unknownReference('assignedRoleIds', 'a role of this guild');
  }
  await tx.references(Label, added('labelIds'), 'labelIds');

  if (next.milestoneId && next.milestoneId !== before?.milestoneId) {
    const [milestone] = await tx.byIds(Milestone, [next.milestoneId]);
    if (milestone?.projectId !== next.projectId)
      throw unknownReference('milestoneId', 'a milestone of the project');
  }

  const blockers = added('dependencyIds');
  await tx.references(Task, blockers, 'dependencyIds');
  if (
    before &&
    blockers.length > 0 &&
    (await findPathToTask(tx.sql, tx.guildId, blockers, next.id)).length > 0
  ) {
    throw new AppError(
      'DEPENDENCY_CYCLE',
      'A task cannot depend on itself, directly or through other tasks.',
    );
  }

  await requireRoom(tx, 'assignees on a task', assigneeCount(before), assigneeCount(next));
  await requireRoom(tx, 'labels on one item', before?.labelIds.length ?? 0, next.labelIds.length);
}
