import { Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { ifSaved, useChangeCount } from '../live/workspace';
import { Button } from '../ui/button';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Pager } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { useBoard } from './board-context';

const BINNED = graphql(`
  query BinnedTasks($guildId: ID!, $projectId: ID!, $after: String) {
    guild(id: $guildId) {
      project(id: $projectId) {
        tasks(bin: ONLY, orderBy: UPDATED, direction: DESC, after: $after) {
          nodes {
            id
            number
            text
            deleteAt
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

const DELETE_TASK = graphql(`
  mutation DeleteTask($guildId: ID!, $id: ID!) {
    taskDelete(guildId: $guildId, id: $id)
  }
`);

function BinnedTasks() {
  const { workspace, guild, project, dates, can } = useBoard();
  const [after, setAfter] = useState<string | null>(null);
  const revision = useChangeCount(({ type }) => type === 'task.updated' || type === 'task.deleted');
  const reading = useRead(BINNED, { guildId: guild.id, projectId: project.id, after }, revision);
  const restore = (id: string) => ifSaved(workspace.updateTask(id, { inBin: false })).then(reading.reload);

  return (
    <Loaded of={reading}>
      {({ guild: found }) => {
        const { nodes = [], pageInfo } = found?.project?.tasks ?? {};
        return (
          <div className="stack">
            {nodes.length === 0 ? (
              <Empty icon={Trash2} title="The bin is empty">
                <p>Tasks wait here for 30 days before they are deleted.</p>
              </Empty>
            ) : (
              <ul className="list">
                {nodes.map(({ id, number, text, deleteAt }) => (
                  <li key={id}>
                    <div className="grow">
                      {text}
                      <small>
                        #{number}
                        {deleteAt && ` · kept until ${dates.day(deleteAt)}`}
                      </small>
                    </div>
                    {can('MANAGE_TASKS') && (
                      <>
                        <Button icon={Undo2} onClick={() => void restore(id)}>
                          Restore
                        </Button>
                        <ConfirmButton
                          iconOnly
                          icon={Trash2}
                          label={`Delete #${number} for good`}
                          confirm="Delete"
                          onConfirm={() => write(DELETE_TASK, { guildId: guild.id, id }).then(reading.reload)}
                        >
                          Its comments and files go with it. This cannot be undone.
                        </ConfirmButton>
                      </>
                    )}
                  </li>
                ))}
              </ul>
            )}
            <Pager {...{ after, setAfter, pageInfo }} />
          </div>
        );
      }}
    </Loaded>
  );
}

export const Bin = () => (
  <DialogButton look="quiet" icon={Trash2} label="Bin">
    {() => <BinnedTasks />}
  </DialogButton>
);
