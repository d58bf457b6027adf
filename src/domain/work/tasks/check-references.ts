import type { Row } from '../../../../entities/columns';
import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { Task } from '../../../../entities/task';
import { MAX_LEVELS } from '../../../../schema/task-inputs';
import { AppError, fieldErrors, invalid, unknownReference } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import { requireAssignable, requireMembers } from '../../kernel/member-references';
import { requireRoom } from '../../kernel/quotas';
import type { Lookups } from './lookups';
import { findLevelsFrom, findLineage, findPathToTask } from './task-references.sql';

type IdList = 'assignedUserIds' | 'assignedRoleIds' | 'watcherIds' | 'labelIds' | 'dependencyIds';
type References = Pick<Row<Task>, IdList | 'id' | 'projectId' | 'milestoneId' | 'parentId' | 'externalId'>;

const assigneeCount = (task?: References) =>
  task ? task.assignedUserIds.length + task.assignedRoleIds.length : 0;

/** Without `taskId`, for a task that is new. */
async function checkParent(tx: GuildTransaction, parentId: string, taskId?: string): Promise<void> {
  await tx.references(Task, [parentId], 'parentId');
  const above = await findLineage(tx.sql, tx.guildId, parentId);
  if (above.some(({ id }) => id === taskId)) {
    const message = 'cannot be the task itself, or one that is part of it';
    throw fieldErrors('DEPENDENCY_CYCLE', [{ field: 'parentId', message }]);
  }
  const [own] = taskId ? await findLevelsFrom(tx.sql, tx.guildId, taskId) : [];
  if (above.length + (own?.levels ?? 1) > MAX_LEVELS)
    throw invalid('parentId', `would nest tasks more than ${MAX_LEVELS} deep`);
}

async function refuseCycle(tx: GuildTransaction, taskId: string, blockerIds: string[]): Promise<void> {
  if (blockerIds.length > 0 && (await findPathToTask(tx.sql, tx.guildId, blockerIds, taskId)).length > 0)
    throw new AppError(
      'DEPENDENCY_CYCLE',
      'A task cannot depend on itself, directly or through other tasks.',
    );
}

/** Checks at once what many new tasks will name, so that no statement comes between them and they are inserted together. */
export async function checkAhead(
  tx: GuildTransaction,
  lookups: Lookups,
  named: { labelIds: string[]; memberIds: string[] },
) {
  await lookups.checkOnce('labelIds', named.labelIds, (ids, field) => tx.references(Label, ids, field));
  for (const list of ['assignedUserIds', 'watcherIds'])
    await lookups.checkOnce(list, named.memberIds, (ids, field) => requireMembers(tx, ids, field));
}

/** Checks what a task newly names. What it named before was checked then, and may since have gone out of sight. */
export async function checkReferences(
  tx: GuildTransaction,
  lookups: Lookups,
  next: References,
  before?: References,
) {
  const added = (list: IdList) => without(next[list], before?.[list] ?? []);
  const check = (list: IdList, rule: Parameters<Lookups['checkOnce']>[2]) =>
    lookups.checkOnce(list, added(list), rule);
  const { milestoneId, parentId } = next;

  await check('assignedUserIds', (ids, field) => requireAssignable(tx, ids, field));
  await check('watcherIds', (ids, field) => requireMembers(tx, ids, field));
  if (added('assignedRoleIds').some((id) => !tx.directory.roles.has(id))) {
    throw unknownReference('assignedRoleIds', 'a role of this guild');
  }
  await check('labelIds', (ids, field) => tx.references(Label, ids, field));

  if (milestoneId && milestoneId !== before?.milestoneId) {
    const [milestone] = await lookups.once(`milestone ${milestoneId}`, () =>
      tx.byIds(Milestone, [milestoneId]),
    );
    if (milestone?.projectId !== next.projectId)
      throw unknownReference('milestoneId', 'a milestone of the project');
  }

  await check('dependencyIds', (ids, field) => tx.references(Task, ids, field));
  if (before) await refuseCycle(tx, next.id, added('dependencyIds'));
  if (parentId && parentId !== before?.parentId) {
    await (before
      ? checkParent(tx, parentId, next.id)
      : lookups.once(`parent ${parentId}`, () => checkParent(tx, parentId)));
  }

  await requireRoom(tx, 'assignees on a task', assigneeCount(before), assigneeCount(next));
  await requireRoom(tx, 'labels on one item', before?.labelIds.length ?? 0, next.labelIds.length);
  await lookups.takeExternalId(next.externalId, before?.externalId ?? null);
}
