import type { Row } from '../../../../entities/columns';
import type { Column, Project } from '../../../../entities/project';
import type { Task } from '../../../../entities/task';
import { isUuid } from '../../../platform/ids';
import { type BinFilter, inBinFor } from '../../kernel/bin';
import { decodeCursor, encodeCursor, pageOf, type PageRequest } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';

// Projects are part of the directory, so reading them takes no statement.

/** Sorts the default project before every id. */
const keyOf = (project: Row<Project>) => (project.isDefault ? '' : project.id);

export function listProjects(reader: Reader, request: PageRequest & { bin?: BinFilter | null }) {
  const inBin = inBinFor(request.bin);
  const [after] =
    request.after == null ? [] : decodeCursor(request.after, [(part) => part === '' || isUuid(part)]);
  const projects = [...reader.directory.projects.values()].filter(
    (project) => reader.access.can('VIEW_TASKS', project.id) && project.inBin === (inBin ?? project.inBin),
  );
  return pageOf(
    projects.filter((project) => after === undefined || keyOf(project) > after),
    request,
    { cursorOf: (project) => encodeCursor([keyOf(project)]), count: () => projects.length },
  );
}

export const lookUpProject = (reader: Reader, id: string) =>
  reader.directory.project(id) ? reader.project(id) : null;

export const webhookUrlOf = (reader: Reader, project: Row<Project>) =>
  reader.access.can('MANAGE_PROJECTS', project.id) ? project.loggingWebhookUrl : null;

export interface BoardColumn extends Column {
  guildId: string;
  projectId: string;
}

export const columnsOf = ({ guildId, id: projectId, columns }: Row<Project>): BoardColumn[] =>
  columns.map((column) => ({ ...column, guildId, projectId }));

/** A task read just after its column was made can be ahead of the directory; it then shows in its status's first. */
export function columnOfTask(reader: Reader, task: Pick<Task, 'projectId' | 'columnId' | 'status'>) {
  const columns = columnsOf(reader.project(task.projectId));
  return (
    columns.find(({ id }) => id === task.columnId) ?? columns.find(({ status }) => status === task.status)
  );
}
