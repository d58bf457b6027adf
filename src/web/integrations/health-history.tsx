import { useState } from 'react';
import { graphql } from '../../client/graphql';
import { Section, type WorkspaceProps } from '../account/section';
import { useRead } from '../api/use-read';
import { useRecords } from '../live/workspace';
import { DataTable } from '../ui/data-table';
import { Pager } from '../ui/pager';
import { Loaded } from '../ui/states';

const HISTORY = graphql(`
  query HealthHistory($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      healthHistory(first: 10, after: $after) {
        edges {
          cursor
          node {
            at
            code
            type
            actorId
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const inWords = (constant: string) =>
  (constant.charAt(0) + constant.slice(1).toLowerCase()).replaceAll('_', ' ').replace('Api ', 'API ');

export function HealthHistory({ guild, dates, revision }: WorkspaceProps & { revision: number }) {
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(HISTORY, { guildId: guild.id, after }, revision);
  const members = useRecords('members');
  const nameOf = (actorId: string) => members.find(({ id }) => id === actorId)?.name ?? 'a former member';

  return (
    <Section title="History" lead="The last 90 days, newest first.">
      <Loaded of={reading}>
        {(data) => {
          const { edges = [], pageInfo } = data.guild?.healthHistory ?? {};
          if (edges.length === 0 && !after) return <p className="no-rows">Nothing has come up.</p>;
          return (
            <>
              <DataTable label="Health events" headings={['When', 'Item', 'Event']}>
                {edges.map(({ cursor, node: { at, code, type, actorId } }) => (
                  <tr key={cursor}>
                    <td className="muted">{dates.full(at)}</td>
                    <td>{inWords(code)}</td>
                    <td>{actorId ? `${inWords(type)} by ${nameOf(actorId)}` : inWords(type)}</td>
                  </tr>
                ))}
              </DataTable>
              <Pager {...{ after, setAfter, pageInfo }} />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
