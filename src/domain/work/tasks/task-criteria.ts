import type { Row } from '../../../../entities/columns';
import type { Column, Project, TaskStatus } from '../../../../entities/project';
import { validateInput } from '../../../../schema/input';
import { TaskFilter } from '../../../../schema/task';
import { invalid } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { type BinFilter, inBinFor } from '../../kernel/bin';
import type { Reader } from '../../kernel/reader';
import { readInstant } from '../../text/parse-times';
import type { TaskCriteria } from './task-filter.sql';

/** What a list's parent adds to its filter. */
export type TaskScope = Pick<TaskCriteria, 'columnId' | 'labelId' | 'milestoneId'> & { projectId?: string };

export interface TaskSelection {
  filter?: TaskFilter | null;
  bin?: BinFilter | null;
}

/** A list across projects leaves out binned ones as it does binned tasks, unless they are named. */
function projectsOf(
  reader: Reader,
  scope: TaskScope,
  filter: TaskFilter,
  inBin: boolean | undefined,
): Row<Project>[] {
  const named = filter.projectIds?.map((projectId) => reader.directory.project(projectId)?.id);
  const candidates = scope.projectId ? [scope.projectId] : reader.access.projectsWith('VIEW_TASKS');
  return candidates.flatMap((projectId) => {
    const project = reader.directory.projects.get(projectId);
    if (!project || !reader.access.can('VIEW_TASKS', projectId)) return [];
    const wanted = named?.includes(projectId) ?? (!!scope.projectId || inBin !== false || !project.inBin);
    return wanted ? [project] : [];
  });
}

/** Lets the board's index start at the right column. */
function ranksOf(
  [project, ...others]: Row<Project>[],
  columnId?: string,
  statuses?: TaskStatus[],
): TaskCriteria['ranks'] {
  if (!project || others.length > 0 || !(columnId ?? statuses)) return undefined;
  const holdsMatches = ({ id, status }: Column) => (columnId ? id === columnId : statuses?.includes(status));
  return [project.columns.findIndex(holdsMatches), project.columns.findLastIndex(holdsMatches)];
}

function assigneeOf(reader: Reader, { assignedToMe, assignedUserId }: TaskFilter): TaskCriteria['assignee'] {
  if (!assignedToMe)
    return assignedUserId === undefined ? undefined : { userId: assignedUserId, roleIds: [] };
  if (assignedUserId !== undefined)
    throw invalid('assignedUserId', 'cannot be given together with assignedToMe');
  return { userId: reader.userId, roleIds: [reader.guildId, ...reader.member.roleIds] };
}

/** Turns a filter into criteria that reach only what the caller may see. An id that names nothing matches nothing. */
export function criteriaFor(reader: Reader, scope: TaskScope, selection: TaskSelection): TaskCriteria {
  const given = Object.entries(selection.filter ?? {}).filter(([, value]) => value != null);
  const filter: TaskFilter = given.length > 0 ? validateInput(TaskFilter, Object.fromEntries(given)) : {};
  const { guildId } = reader;

  const canMatch = (key: 'columnId' | 'labelId' | 'milestoneId', wanted = filter[key]) =>
    wanted === undefined || (isUuid(wanted) && wanted === (scope[key] ?? wanted));
  if (!canMatch('columnId') || !canMatch('labelId') || !canMatch('milestoneId'))
    return { guildId, projectIds: [] };

  const inBin = inBinFor(selection.bin);
  const projects = projectsOf(reader, scope, filter, inBin);
  const { columnId, labelId, milestoneId, statuses, priorities, assignedRoleId, watcherId } = {
    ...filter,
    ...scope,
  };
  const instant = (field: 'dueFrom' | 'dueBefore', text = filter[field]) =>
    text === undefined ? undefined : readInstant(field, text, reader.zone);
  return {
    ...{ guildId, inBin, columnId, labelId, milestoneId, statuses, priorities, assignedRoleId, watcherId },
    projectIds: projects.map((project) => project.id),
    ranks: ranksOf(projects, columnId, statuses),
    assignee: assigneeOf(reader, filter),
    overdue: filter.overdue === undefined ? undefined : [filter.overdue, reader.ctx.now],
    dueFrom: instant('dueFrom'),
    dueBefore: instant('dueBefore'),
    text: filter.text?.trim() || undefined,
  };
}
