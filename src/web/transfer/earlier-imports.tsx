import { Link } from 'wouter';
import { graphql } from '../../client/graphql';
import { Row, Section } from '../account/section';
import { useRead } from '../api/use-read';
import { useChangeCount, useWorkspace } from '../live/workspace';
import { importHref } from '../shell/addresses';
import { counted } from '../ui/counted';
import { datesOf } from '../ui/dates';
import { Loaded } from '../ui/states';

const IMPORTS = graphql(`
  query LatestImports($guildId: ID!) {
    guild(id: $guildId) {
      imports(first: 20) {
        nodes {
          id
          name
          state
          counts {
            tasks
          }
          creatorId
          createdAt
        }
      }
    }
  }
`);

const STATES = {
  QUEUED: 'Under way',
  RUNNING: 'Under way',
  DONE: 'Done',
  FAILED: 'Stopped',
  UNDOING: 'Being undone',
  UNDONE: 'Undone',
};

export function EarlierImports() {
  const { guild, members } = useWorkspace();
  const revision = useChangeCount(({ type }) => type.startsWith('import.'));
  const reading = useRead(IMPORTS, { guildId: guild.id }, revision);
  const imports = reading.data?.guild?.imports?.nodes ?? [];
  if (imports.length === 0 && !reading.error) return null;
  const dates = datesOf(guild);
  return (
    <Section title="Latest imports">
      <Loaded of={reading}>
        {() => (
          <ul className="list">
            {imports.map(({ id, name, state, counts, creatorId, createdAt }) => (
              <Row
                key={id}
                name={name}
                facts={[
                  STATES[state],
                  counted(counts.tasks, 'task'),
                  members.get(creatorId)?.name,
                  dates.full(createdAt),
                ]}
              >
                <Link
                  className="button plain"
                  href={importHref(guild.id, id)}
                  aria-label={`Report on ${name}`}
                >
                  Report
                </Link>
              </Row>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
