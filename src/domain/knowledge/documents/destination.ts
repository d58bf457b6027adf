import type { Row } from '../../../../entities/columns';
import type { Project } from '../../../../entities/project';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireOpen } from '../../work/tasks/placement';

/** The project that a topic or document is to be made in or moved to. */
export function destination(
  tx: GuildTransaction,
  projectId: string,
  permission: 'MANAGE_TOPICS' | 'MANAGE_DOCUMENTS',
): Row<Project> {
  // Someone who may do this nowhere is told so, which says nothing about the project.
  if (tx.access.projectsWith(permission).length === 0) tx.require(permission);
  const seesBoard = tx.access.can('VIEW_TASKS', tx.directory.project(projectId)?.id);
  const project = tx.projectReference(projectId, 'projectId', seesBoard ? 'VIEW_TASKS' : 'VIEW_DOCUMENTS');
  tx.require(permission, project.id);
  tx.require('VIEW_DOCUMENTS', project.id);
  requireOpen(project);
  return project;
}

/** An input's project id as it is stored, so that `default` or another letter case is not taken for a move. */
export const storedProjectId = (tx: GuildTransaction, projectId: string | undefined) =>
  projectId === undefined ? undefined : (tx.directory.project(projectId)?.id ?? projectId);
