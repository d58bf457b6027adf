import './board.css';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { Redirect } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import type { Project } from '../../client';
import { useRecords, useWorkspace } from '../live/workspace';
import { projectHref, taskHref } from '../shell/addresses';
import { BASE_PATH } from '../shell/base-path';
import { useHeading } from '../shell/frame';
import { lastVisited, noteVisit } from '../shell/last-visited';
import { BoardContext, useBoardOf } from './board-context';
import { BoardView } from './board-view';
import { BoardSkeleton, MissingProject, NoProjects } from './no-board';
import { TaskPanel } from './panel/task-panel';
import { type OpenTask, useOpenTask } from './use-open-task';

function Board({ project, open }: { project: Project; open?: OpenTask }) {
  const workspace = useWorkspace();
  const guildId = workspace.guild.id;
  const [heldId, setHeldId] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    noteVisit(`project ${guildId}`, project.id);
    workspace.holdProject(project.id).then(
      () => isWanted && setHeldId(project.id),
      () => undefined,
    );
    return () => void (isWanted = false);
  }, [workspace, guildId, project.id]);

  const openTask = useCallback(
    (key?: string | number) =>
      navigate(BASE_PATH + (key ? taskHref(guildId, key) : projectHref(guildId, project.id))),
    [guildId, project.id],
  );
  return (
    <BoardContext value={useBoardOf(project, openTask)}>
      {heldId === project.id ? <BoardView key={project.id} openId={open?.id} /> : <BoardSkeleton />}
      {open && <TaskPanel key={open.id} id={open.id} found={open.found} />}
    </BoardContext>
  );
}

interface BoardPageProps {
  projectId?: string;
  /** A task's id or number. It opens over its own project's board. */
  taskKey?: string;
}

export default function BoardPage({ projectId, taskKey }: BoardPageProps): ReactNode {
  const { guild } = useWorkspace();
  const projects = useRecords('projects');
  const find = (wanted?: string) =>
    projects.find(({ id, isDefault }) => id === wanted || (isDefault && wanted === 'default'));
  const usual = find(lastVisited(`project ${guild.id}`)) ?? find('default') ?? projects[0];

  const open = useOpenTask(taskKey);
  // While a task is being looked for, or once it has gone, the board stays where it was.
  const [lastId, setLastId] = useState<string>();
  const wantedId =
    projectId ??
    find(open?.found?.projectId)?.id ??
    lastId ??
    (open?.found === undefined ? undefined : usual?.id);
  if (wantedId !== lastId) setLastId(wantedId);
  const project = find(wantedId);

  const title = project?.name ?? 'Board';
  useHeading(title, project?.id, open?.found ? `#${open.found.number} ${open.found.text}` : title);

  if (!projectId && !open)
    return usual ? <Redirect replace to={projectHref(guild.id, usual.id)} /> : <NoProjects />;
  if (project) return <Board project={project} open={open} />;
  if (wantedId) return <MissingProject key={wantedId} id={wantedId} taskId={open?.id} />;
  return usual ? <BoardSkeleton /> : <NoProjects />;
}
