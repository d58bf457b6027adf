import { FolderLock, Lock, UsersRound } from 'lucide-react';
import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { codeOf } from '../api/failures';
import { BASE_PATH } from '../shell/base-path';
import { SignedIn, ToSignIn, type Viewer } from '../shell/session';
import { Switcher, TopBar } from '../shell/top-bar';
import { useGuildId } from '../shell/use-guild';
import { useQueryParam } from '../shell/use-query-param';
import { Empty, Failure } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { BoardContext } from './board-context';
import { BoardView } from './board-view';
import { boardHref } from './links';
import { NewProject } from './new-project';
import { type BoardState, BoardStore } from './sync/board-store';
import type { BoardRef } from './sync/load-board';
import './board.css';

const CONNECTION = { connecting: 'Connecting…', live: 'Live', lost: 'Offline. Reconnecting…' };

function NoBoard({ frame, error }: BoardState) {
  if (codeOf(error) === 'UNAUTHENTICATED') return <ToSignIn />;
  if (codeOf(error) === 'NOT_A_MEMBER')
    return (
      <Empty icon={UsersRound} title="You are not a member of this workspace">
        <p>Ask one of its admins for an invitation.</p>
      </Empty>
    );
  if (error) return <Failure error={error} retry={() => location.reload()} />;
  if (frame)
    return (
      <Empty icon={FolderLock} title="This project is not available">
        <p>It was removed, or you may not see it. Choose another above, or ask an admin for access.</p>
      </Empty>
    );
  return (
    <div className="columns skeleton" role="status" aria-label="Loading the board">
      {[3, 2, 1].map((cards) => (
        <div key={cards} className="column">
          {Array.from({ length: cards }, (_, index) => (
            <div key={index} className="card" />
          ))}
        </div>
      ))}
    </div>
  );
}

function LiveBoard({ viewer, guildId, projectId }: BoardRef & { viewer: Viewer }) {
  const [store] = useState(() => new BoardStore({ guildId, projectId }));
  useEffect(() => {
    const closed = new AbortController();
    void store.run(closed.signal);
    return () => closed.abort();
  }, [store]);

  const state = useSyncExternalStore(store.subscribe, store.snapshot);
  const { frame, connection } = state;
  const board = useMemo(() => {
    const openTask = (id?: string) => navigate(BASE_PATH + boardHref(store.ref, id));
    return frame?.project ? { ...frame, project: frame.project, store, openTask } : undefined;
  }, [frame, store]);
  const title = board?.project.name ?? 'Board';
  useTitle(title);

  const status = frame && (
    <span className={`connection ${connection}`} role="status">
      <span className="dot" />
      <span>{CONNECTION[connection]}</span>
    </span>
  );
  return (
    <div className="board-page">
      <TopBar viewer={viewer} guildId={guildId} status={status}>
        {frame && (
          <>
            <span className="slash" />
            <Switcher
              what="Project"
              current={board?.project}
              choices={frame.projects.map((project) => ({
                ...project,
                mark: project.isPersonal && <Lock aria-label="personal" />,
              }))}
              hrefOf={(id) => boardHref({ guildId, projectId: id })}
            />
            <NewProject guild={frame.guild} />
          </>
        )}
      </TopBar>
      <main>
        <h1 className="unseen">{title}</h1>
        {board ? (
          <BoardContext value={board}>
            <BoardView cards={state.cards} revision={state.revision} />
          </BoardContext>
        ) : (
          <NoBoard {...state} />
        )}
      </main>
    </div>
  );
}

function ChosenBoard({ viewer }: { viewer: Viewer }) {
  const guildId = useGuildId(viewer);
  const projectId = useQueryParam('project') ?? 'default';
  if (guildId) return <LiveBoard key={`${guildId} ${projectId}`} {...{ viewer, guildId, projectId }} />;
  return (
    <>
      <TopBar viewer={viewer} />
      <main>
        <Empty icon={UsersRound} title="You are in no workspace yet">
          <p>Open an invitation from a workspace’s admin to join it.</p>
        </Empty>
      </main>
    </>
  );
}

export default function BoardPage() {
  return <SignedIn>{(viewer) => <ChosenBoard viewer={viewer} />}</SignedIn>;
}
