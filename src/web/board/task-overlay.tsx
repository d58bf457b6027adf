import './board.css';
import { useEffect } from 'react';
import type { Project } from '../../client';
import { useRecords, useWorkspace } from '../live/workspace';
import { useQueryParam } from '../shell/use-query-param';
import { BoardContext, type OpenTaskBy, useBoardOf } from './board-context';
import { setInAddress } from './listing';
import { TaskPanel } from './panel/task-panel';
import { type OpenTask, useOpenTask } from './use-open-task';

/** Opens a task over the page that is open, as `?task=`. */
export const openOverPage: OpenTaskBy = (key) => setInAddress({ task: key?.toString() });

export const useTaskOverPage = () => useOpenTask(useQueryParam('task') ?? undefined);

interface OverlayProps {
  open: OpenTask | undefined;
  openTask?: OpenTaskBy;
}

function InProject({ project, open, openTask }: Required<OverlayProps> & { project: Project }) {
  return (
    <BoardContext value={useBoardOf(project, openTask)}>
      <TaskPanel key={open?.id} id={open?.id} found={open?.found} />
    </BoardContext>
  );
}

/** A task's panel away from its board. It reads that one task, however many its project has. */
export function TaskOverlay({ open, openTask = openOverPage }: OverlayProps) {
  const workspace = useWorkspace();
  const projects = useRecords('projects');
  const id = open?.id;
  useEffect(() => void (id && workspace.holdTask(id).catch(() => undefined)), [workspace, id]);
  // Without its own project the panel only says that the task is not there, and any project will do for that.
  const project = projects.find(({ id }) => id === open?.found?.projectId) ?? projects[0];
  return open && project && <InProject {...{ project, open, openTask }} />;
}
