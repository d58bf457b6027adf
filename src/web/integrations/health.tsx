import './integrations.css';
import { graphql } from '../../client/graphql';
import { List, Section, type WorkspaceProps } from '../account/section';
import { useRead } from '../api/use-read';
import { useCalmCount } from '../insights/use-calm-count';
import { Loaded } from '../ui/states';
import { FILE_CHANGES } from './file-sources';
import { HealthHistory } from './health-history';
import { HEALTH_ITEM, HealthItem } from './health-item';
import { MalwareReport } from './malware-report';
import { ScanQueue } from './scan-queue';
import { useTicks } from './use-ticks';

const HEALTH = graphql(
  `
    query Health($guildId: ID!) {
      guild(id: $guildId) {
        health {
          categories {
            items {
              ...HealthRow
            }
          }
          ignored {
            ...HealthRow
          }
        }
      }
    }
  `,
  [HEALTH_ITEM],
);

export default function Health(props: WorkspaceProps) {
  // A scanner or a mail server that goes away is noticed by asking.
  const revision = useCalmCount(/^health_item\./) + useCalmCount(FILE_CHANGES) + useTicks(30_000);
  const reading = useRead(HEALTH, { guildId: props.guild.id }, revision);

  return (
    <Loaded of={reading}>
      {({ guild }) => {
        const { categories = [], ignored = [] } = guild?.health ?? {};
        const active = categories.flatMap(({ items }) => items);
        const rowOf = (item: (typeof active)[number]) => (
          <HealthItem key={item.id} {...props} item={item} reload={reading.reload} />
        );
        const rowsOf = (severity: string) => active.filter((item) => item.severity === severity).map(rowOf);
        return (
          <>
            <Section title="Needs attention" lead="An item goes by itself when its cause does.">
              <List empty="Nothing needs attention.">{[...rowsOf('CRITICAL'), ...rowsOf('WARNING')]}</List>
            </Section>
            {ignored.length > 0 && (
              <Section title="Set aside">
                <ul className="list">{ignored.map(rowOf)}</ul>
              </Section>
            )}
            <ScanQueue {...props} revision={revision} />
            <MalwareReport {...props} revision={revision} />
            <HealthHistory {...props} revision={revision} />
          </>
        );
      }}
    </Loaded>
  );
}
