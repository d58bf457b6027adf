import type { Row } from '../../../../entities/columns';
import type { Column, Project, TaskStatus } from '../../../../entities/project';
import type { TaskFilter } from '../../../../schema/task-filter';
import { type BinFilter, inBinFor } from '../../kernel/bin';
import type { Reader } from '../../kernel/reader';
import { readFilter } from './read-filter';
import { conditionsOf, type TaskCriteria } from './task-filter.sql';

/** What a list's parent adds to its filter. */
export type TaskScope = Pick<TaskFilter, 'columnId' | 'labelId' | 'milestoneId'> & { projectId?: string };

export interface TaskSelection {
  filter?: TaskFilter | null;
  bin?: BinFilter | null;
}

/** A list across projects leaves out binned ones as it does binned tasks, unless they are named. */
function projectsOf(
  reader: Reader,
  only: string | undefined,
  named: string[] | undefined,
  inBin: boolean | undefined,
): Row<Project>[] {
  return (only ? [only] : reader.access.projectsWith('VIEW_TASKS')).flatMap((projectId) => {
    const project = reader.directory.projects.get(projectId);
    if (!project || !reader.access.can('VIEW_TASKS', projectId)) return [];
    const wanted = named?.includes(projectId) ?? (!!only || inBin !== false || !project.inBin);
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

/** Turns a filter into criteria that reach only what the caller may see. An id that names nothing matches nothing. */
export function criteriaFor(
  reader: Reader,
  { projectId, ...scope }: TaskScope,
  selection: TaskSelection,
): TaskCriteria {
  const { projectIds, text, ...filter } = readFilter(reader, selection.filter ?? {});
  const inBin = inBinFor(selection.bin);
  const projects = projectsOf(reader, projectId, projectIds, inBin);
  return {
    reader,
    projectIds: projects.map((project) => project.id),
    inBin,
    ranks: ranksOf(projects, scope.columnId ?? filter.columnId, filter.statuses),
    conditions: [...conditionsOf(scope), ...conditionsOf(filter)],
    text: text?.trim(),
  };
}
