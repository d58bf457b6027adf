import { useState } from 'react';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { Button } from '../../ui/button';
import { Loaded } from '../../ui/states';
import { useBoard } from '../board-context';
import { describeEntry } from './history-words';

const HISTORY = graphql(`
  query TaskHistory($guildId: ID!, $id: ID!, $before: String) {
    guild(id: $guildId) {
      task(id: $id) {
        history(last: 50, before: $before) {
          edges {
            cursor
            node {
              type
              at
              actorId
              actorName
              appName
              fields {
                field
                from
                to
                fromLabel
                toLabel
                withheld
              }
            }
          }
          pageInfo {
            hasPreviousPage
            startCursor
          }
        }
      }
    }
  }
`);

/** One page, newest first, followed on request by the page before it. */
export function History({ id, revision, before }: { id: string; revision: number; before?: string | null }) {
  const board = useBoard();
  const reading = useRead(HISTORY, { guildId: board.guild.id, id, before }, revision);
  const [showsOlder, setShowsOlder] = useState(false);

  return (
    <Loaded of={reading}>
      {({ guild }) => {
        const { edges = [], pageInfo } = guild?.task?.history ?? {};
        return (
          <>
            <ol className="history">
              {edges.toReversed().map(({ cursor, node }) => (
                <li key={cursor}>
                  <strong>{node.actorName ?? (node.actorId ? 'A former member' : 'Guildhall')}</strong>{' '}
                  {describeEntry(node, board)}{' '}
                  <small>
                    {node.appName && (
                      <>
                        via <bdi>{node.appName}</bdi> ·{' '}
                      </>
                    )}
                    {board.dates.full(node.at)}
                  </small>
                </li>
              ))}
            </ol>
            {pageInfo?.hasPreviousPage &&
              (showsOlder ? (
                <History id={id} revision={0} before={pageInfo.startCursor} />
              ) : (
                <Button onClick={() => setShowsOlder(true)}>Show older</Button>
              ))}
          </>
        );
      }}
    </Loaded>
  );
}
