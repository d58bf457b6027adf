import './board.css';
import { lazy, type ReactNode, Suspense, useCallback, useEffect, useState } from 'react';
import { Redirect } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import type { Project } from '../../client';
import { useRecords, useWorkspace } from '../live/workspace';
import { projectHref, taskHref } from '../shell/addresses';
import { BASE_PATH } from '../shell/base-path';
import { useHeading } from '../shell/frame';
import { lastVisited, noteVisit } from '../shell/last-visited';
import { Loading } from '../ui/states';
import { SaveView } from '../work/views/save-view';
import { Bin } from './bin';
import { BoardContext, useBoardOf } from './board-context';
import { BoardView } from './board-view';
import { type Listing, PLAIN_LIST, useListing } from './listing';
import { BoardSkeleton, MissingProject, NoProjects } from './no-board';
import { ProjectSettings } from './project-settings';
import { TaskOverlay } from './task-overlay';
import { type OpenTask, useOpenTask } from './use-open-task';

const TaskList = lazy(() => import('../work/list/task-list'));

const PLAIN_BOARD: Listing = { ...PLAIN_LIST, layout: 'BOARD' };

function Board({ project, open }: { project: Project; open?: OpenTask }) {
  const guildId = useWorkspace().guild.id;
  const { listing, change } = useListing(PLAIN_BOARD);
  useEffect(() => void noteVisit(`project ${guildId}`, project.id), [guildId, project.id]);

  const openTask = useCallback(
    (key?: string | number) =>
      navigate(
        BASE_PATH + (key ? taskHref(guildId, key) : projectHref(guildId, project.id)) + location.search,
      ),
    [guildId, project.id],
  );
  const actions = (
    <>
      <SaveView {...{ listing, project }} />
      <Bin />
      <ProjectSettings />
    </>
  );
  const shown = { listing, change, actions, openId: open?.id };
  return (
    <BoardContext value={useBoardOf(project, openTask)}>
      {listing.layout === 'BOARD' ? (
        <BoardView key={project.id} {...shown} />
      ) : (
        <Suspense fallback={<Loading />}>
          <TaskList key={project.id} {...shown} {...{ project, openTask }} />
        </Suspense>
      )}
      <TaskOverlay {...{ open, openTask }} />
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
