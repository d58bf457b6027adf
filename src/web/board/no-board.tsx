import { FolderLock } from 'lucide-react';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql';
import { codeOf } from '../api/failures';
import { useRead } from '../api/use-read';
import { useChangeCount, useWorkspace } from '../live/workspace';
import { sectionHref } from '../shell/addresses';
import { Empty } from '../ui/states';
import { AllLeftBehind } from './panel/left-behind';

const FATE = graphql(`
  query ProjectFate($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      project(id: $id) {
        inBin
      }
    }
  }
`);

/** Says why a project's board is not there. */
export function MissingProject({ id, taskId }: { id: string; taskId?: string }) {
  const revision = useChangeCount(({ entityId }) => entityId === id);
  const guildId = useWorkspace().guild.id;
  const { data, error } = useRead(FATE, { guildId, id }, revision);
  const project = data?.guild?.project;
  // One that has just been made is still on its way here.
  if (!error && (!data || project?.inBin === false)) return <BoardSkeleton />;
  return (
    <div role="alert">
      <Empty icon={FolderLock} title="This project is not available">
        {codeOf(error) === 'MISSING_PERMISSION' && (
          <p>
            You do not have access to it. It may have been made personal. An admin or its creator can let you
            in.
          </p>
        )}
        {project === null && <p>It was deleted.</p>}
        {project?.inBin && (
          <p>
            It is in the bin. Whoever manages it can restore it among the{' '}
            <Link href={sectionHref(guildId, 'projects')}>projects</Link>.
          </p>
        )}
        <AllLeftBehind taskId={taskId} />
      </Empty>
    </div>
  );
}

export const NoProjects = () => (
  <Empty icon={FolderLock} title="You are in no project yet">
    <p>Ask an admin for access to one.</p>
  </Empty>
);

export const BoardSkeleton = () => (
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
