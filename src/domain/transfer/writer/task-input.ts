import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { Task } from '../../../../entities/task';
import { countPaidSeats, maximumOf, type Quota } from '../../kernel/quotas';
import { membersByIds } from '../../people/members/read-members';
import { checkAhead } from '../../work/tasks/check-references';
import type { Parts } from '../plan/steps';
import { loadProjects } from './board-writers';
import type { Fields, Step } from './step';

export type TaskPart = Parts['tasks'];

async function loadReferences(step: Step, parts: TaskPart[]): Promise<void> {
  const { links } = step;
  await loadProjects(step, parts);
  await links.load(
    'columns',
    parts.map(({ columnId }) => columnId),
  );
  await links.load(
    'labels',
    parts.flatMap(({ labelIds = [] }) => labelIds),
    Label,
  );
  await links.load(
    'milestones',
    parts.map(({ milestoneId }) => milestoneId),
    Milestone,
  );
  await links.load(
    'tasks',
    parts.flatMap(({ parentId, dependencyIds = [] }) => [parentId, ...dependencyIds]),
    Task,
  );
}

/** Returns what makes the rules' input of a part, with its references turned into the guild's own. */
export async function inputMaker(step: Step, parts: TaskPart[]) {
  const { tx, links } = step;
  await loadReferences(step, parts);
  const named = parts.flatMap(({ assignedUserIds = [], watcherIds = [] }) => [
    ...assignedUserIds,
    ...watcherIds,
  ]);
  const members = new Set((await membersByIds(tx, [...new Set(named)])).map(({ id }) => id));
  const stillHere = (ids?: string[]) => ids?.filter((id) => members.has(id));
  const labelIds = links.idsOf('labels', [...new Set(parts.flatMap((part) => part.labelIds ?? []))]) ?? [];
  await checkAhead(tx, step.lookups, { labelIds, memberIds: [...members] });
  const paidSeats = await countPaidSeats(tx);

  function within(quota: Quota, part: TaskPart, ids: string[] | undefined, taken = 0) {
    const most = maximumOf(quota, tx.services.plans, paidSeats);
    if (!ids || ids.length + taken <= most) return ids;
    step.report(part, `Some were left out, since the guild's plan allows ${most} ${quota}.`);
    return ids.slice(0, Math.max(most - taken, 0));
  }

  return (part: TaskPart): Fields => {
    const projectId = links.idOf('projects', part.projectId) ?? undefined;
    const columns = tx.directory.projects.get(projectId ?? '')?.columns;
    const linkedId = links.idOf('columns', part.columnId);
    const column =
      columns?.find(({ id }) => id === linkedId) ?? columns?.find(({ status }) => status === part.status);
    const assignedUserIds = within('assignees on a task', part, stillHere(part.assignedUserIds));
    const roleIds = part.assignedRoleIds?.filter((id) => tx.directory.roles.has(id));
    const { text, description, priority, effort, startDate, deadline, subtasks, completedAt } = part;
    const { repeatDaysInterval, repeatAtDayOfMonth, repeatEndDate } = part;
    return {
      text,
      description,
      priority,
      effort,
      startDate,
      deadline,
      subtasks,
      completedAt,
      repeatDaysInterval,
      repeatAtDayOfMonth,
      repeatEndDate,
      projectId,
      assignedUserIds,
      columnId: column?.id,
      inBin: step.isArchive ? part.inBin : undefined,
      assignedRoleIds: within('assignees on a task', part, roleIds, assignedUserIds?.length),
      watcherIds: stillHere(part.watcherIds),
      labelIds: within('labels on one item', part, links.idsOf('labels', part.labelIds)),
      milestoneId: links.idOf('milestones', part.milestoneId),
      parentId: links.idOf('tasks', part.parentId),
      dependencyIds: links.idsOf('tasks', part.dependencyIds),
    };
  };
}
