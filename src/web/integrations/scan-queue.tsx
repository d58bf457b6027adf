import { graphql } from '../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { counted } from '../ui/counted';
import { Loaded } from '../ui/states';
import { toast } from '../ui/toasts';
import { ActionButton } from './action-button';
import { SOURCES } from './file-sources';

const QUEUE = graphql(`
  query ScanQueue($guildId: ID!) {
    guild(id: $guildId) {
      scanQueue {
        scanner
        failed
        oldestPendingAt
        bySource {
          source
          pending
          retrying
          failed
        }
      }
    }
  }
`);

const RETRY = graphql(`
  mutation RetryScans($guildId: ID!) {
    scanQueueRetry(guildId: $guildId)
  }
`);

const SCANNER = {
  READY: 'The scanner is answering',
  UNREACHABLE: 'The scanner is not answering',
  NOT_CONFIGURED: 'No scanner is set up',
};

export function ScanQueue({
  guild: { id: guildId },
  dates,
  revision,
}: WorkspaceProps & { revision: number }) {
  const reading = useRead(QUEUE, { guildId }, revision);
  async function retry() {
    const { scanQueueRetry } = await write(RETRY, { guildId }, { repeatable: true });
    await reading.reload();
    toast(`Queued ${counted(scanQueueRetry, 'file')} for another scan.`);
  }

  return (
    <Section title="Virus scans" lead="With a scanner, a file can be downloaded once it is found clean.">
      <Loaded of={reading}>
        {({ guild }) => {
          if (!guild) return null;
          const { scanner, failed, oldestPendingAt, bySource } = guild.scanQueue;
          return (
            <ul className="list">
              <Row
                name={SCANNER[scanner]}
                facts={[
                  oldestPendingAt
                    ? `The oldest file has waited since ${dates.full(oldestPendingAt)}`
                    : 'No file is waiting',
                ]}
              >
                {failed > 0 && <ActionButton action={retry}>Retry failed scans</ActionButton>}
              </Row>
              {bySource.map(
                (scans) =>
                  scans.pending + scans.failed > 0 && (
                    <Row
                      key={scans.source}
                      name={SOURCES[scans.source].name}
                      facts={[
                        scans.pending && `${scans.pending} waiting`,
                        scans.retrying && `${scans.retrying} of them tried before`,
                        scans.failed && `${scans.failed} failed`,
                      ]}
                    />
                  ),
              )}
            </ul>
          );
        }}
      </Loaded>
    </Section>
  );
}
