import './shell.css';
import { SearchX, UsersRound } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { Redirect, Route, Switch, useRoute } from 'wouter';
import { isFirstRun } from '../admin/first-run/steps';
import { codeOf } from '../api/failures';
import { useConnection } from '../live/use-connection';
import { useWorkspace, WorkspaceContext } from '../live/workspace';
import { Empty, Failure, Loading } from '../ui/states';
import { guildHref, placeHref, projectHref, taskHref } from './addresses';
import { Frame, useHeading } from './frame';
import { lastVisited } from './last-visited';
import { PLACES } from './places';
import { type Session, SignedIn, type Viewer } from './session';
import { useGuildId } from './use-guild';
import { useQueryParam } from './use-query-param';

// Fetched beside the workspace, not after it.
const boardChunk = import('../board/board-page');
const BoardPage = lazy(() => boardChunk);
const AccountPage = lazy(() => import('../account/account-page'));

function Untitled({ children }: { children: ReactNode }) {
  useHeading('Guildhall');
  return children;
}

function NoWorkspace({ guildId, error, retry }: { guildId?: string; error: unknown; retry: () => void }) {
  if (!guildId)
    return (
      <Empty icon={UsersRound} title="You are in no workspace yet">
        <p>Open an invitation from a workspace’s admin to join it.</p>
      </Empty>
    );
  if (codeOf(error) === 'NOT_A_MEMBER')
    return (
      <Empty icon={UsersRound} title="You are not a member of this workspace">
        <p>Ask one of its admins for an invitation.</p>
      </Empty>
    );
  return error ? <Failure error={error} retry={retry} /> : <Loading />;
}

/** `/`, which may have the first release's `?guild=&project=&task=`, since that is in people's mail. */
function Home({ viewer }: { viewer: Viewer }) {
  const workspace = useWorkspace();
  const guildId = workspace.guild.id;
  const usual = isFirstRun(viewer, workspace) ? placeHref(guildId, 'start') : guildHref(guildId);
  const [project, task] = [useQueryParam('project'), useQueryParam('task')];
  const to = task ? taskHref(guildId, task) : project ? projectHref(guildId, project) : usual;
  return <Redirect replace to={to} />;
}

function Pages({ guildId, ...session }: Session & { guildId?: string }) {
  const [, onBoard] = useRoute('/g/:guild/project/:project');
  const [, inGuild] = useRoute('/g/:guild/:path/*?');
  // These pages need no board, and a large one would hold them up.
  const isOnPlace = PLACES.some(({ path }) => path === inGuild?.path);
  const inQuery = useQueryParam('project');
  const firstProjectId = onBoard?.project ?? inQuery ?? lastVisited(`project ${guildId}`) ?? 'default';
  const { workspace, ...connection } = useConnection(guildId, isOnPlace ? undefined : firstProjectId);
  const isOpening = !!guildId && !workspace && !connection.error;

  const account = ({ section = 'profile' }: { section?: string }) =>
    isOpening ? <Loading /> : <AccountPage {...session} section={section} />;
  return (
    <WorkspaceContext value={workspace}>
      <Frame viewer={session.viewer} guildId={guildId}>
        <Switch>
          <Route path="/account/:section?">{account}</Route>
          <Route path="/g/:guild/settings/:section">{account}</Route>
          {!workspace && (
            <Route>
              <Untitled>
                <NoWorkspace guildId={guildId} {...connection} />
              </Untitled>
            </Route>
          )}
          <Route path="/">
            <Home viewer={session.viewer} />
          </Route>
          {PLACES.map(({ path, rest = '', Page }) => (
            <Route key={path} path={`/g/:guild/${path}${rest}`}>
              <Page {...session} />
            </Route>
          ))}
          {/* One route, so that the board stays as it is when a task is opened. */}
          <Route path={/^\/g\/[^/]+(?:\/project\/(?<project>[^/]+)|\/task\/(?<task>[^/]+))?\/?$/}>
            {({ project, task }) => <BoardPage projectId={project} taskKey={task} />}
          </Route>
          <Route>
            <Untitled>
              <Empty icon={SearchX} title="There is nothing at this address" />
            </Untitled>
          </Route>
        </Switch>
      </Frame>
    </WorkspaceContext>
  );
}

function InGuild(session: Session) {
  const guildId = useGuildId(session.viewer);
  return <Pages key={guildId} guildId={guildId} {...session} />;
}

export default function ShellPage() {
  return <SignedIn>{(session) => <InGuild {...session} />}</SignedIn>;
}
