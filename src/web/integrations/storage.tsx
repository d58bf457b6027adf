import './integrations.css';
import { useLocation } from 'wouter';
import { graphql, type ResultOf } from '../../client/graphql';
import { Section, type WorkspaceProps } from '../account/section';
import { useRead } from '../api/use-read';
import { useCalmCount } from '../insights/use-calm-count';
import { useQueryParam } from '../shell/use-query-param';
import { sizeOf } from '../ui/bytes';
import { Choice } from '../ui/choice';
import { counted } from '../ui/counted';
import { Loaded } from '../ui/states';
import { FILE_CHANGES, SOURCES } from './file-sources';
import { LARGE_FILE, LargestFiles } from './largest-files';

const USAGE = graphql(
  `
    query StorageUsage($guildId: ID!) {
      guild(id: $guildId) {
        storageUsage {
          totalBytes
          limitBytes
          restrictedBytes
          sources {
            source
            bytes
            count
            items {
              ...LargeFile
            }
          }
        }
      }
    }
  `,
  [LARGE_FILE],
);

type Usage = NonNullable<ResultOf<typeof USAGE>['guild']>['storageUsage'];

/** As many as the API gives of each source, so no larger file can be missing among them. */
const MOST_LISTED = 100;

function Meter({ totalBytes, limitBytes, restrictedBytes, sources }: Usage) {
  const parts = [
    ...sources.map(({ source, bytes, count }) => ({
      id: source,
      name: SOURCES[source].name,
      bytes,
      note: counted(count, 'file'),
    })),
    ...(restrictedBytes > 0
      ? [{ id: 'RESTRICTED', name: 'Out of your sight', bytes: restrictedBytes, note: '' }]
      : []),
  ];
  const whole = Math.max(totalBytes, limitBytes, 1);
  return (
    <div className="storage-use">
      <p>
        <strong>{sizeOf(totalBytes)}</strong> of {sizeOf(limitBytes)} used
      </p>
      <div className="storage-meter" aria-hidden>
        {parts.map(
          ({ id, bytes }) =>
            bytes > 0 && <span key={id} data-source={id} style={{ width: `${(100 * bytes) / whole}%` }} />,
        )}
      </div>
      <ul>
        {parts.map(({ id, name, bytes, note }) => (
          <li key={id} className="row">
            <span className="dot" data-source={id} />
            <span className="grow">{name}</span>
            <small>{note}</small>
            <span>{sizeOf(bytes)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export default function Storage({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const reading = useRead(USAGE, { guildId }, useCalmCount(FILE_CHANGES));
  const [path, navigate] = useLocation();
  const asked = useQueryParam('source');
  const options = [
    { id: '', name: 'All kinds' },
    ...Object.entries(SOURCES).map(([id, { name }]) => ({ id, name })),
  ];
  const chosen = options.find(({ id }) => id === asked)?.id ?? '';

  return (
    <Loaded of={reading}>
      {({ guild }) => {
        if (!guild) return null;
        const sources = guild.storageUsage.sources.filter(({ source }) => !chosen || source === chosen);
        const count = sources.reduce((total, source) => total + source.count, 0);
        const files = sources
          .flatMap(({ items }) => items)
          .sort((a, b) => b.size - a.size)
          .slice(0, MOST_LISTED);
        return (
          <>
            <Section title="Storage" lead="What the workspace’s files take up. Those in the bin still count.">
              <Meter {...guild.storageUsage} />
            </Section>
            <Section
              title="Largest files"
              lead={
                count > files.length
                  ? `The ${files.length} largest of ${counted(count, 'file')}. Others move up as these go.`
                  : undefined
              }
              action={
                <Choice
                  label="Kind of file"
                  options={options}
                  value={chosen}
                  onChoose={(id) => navigate(id ? `${path}?source=${id}` : path)}
                />
              }
            >
              {files.length > 0 ? (
                <LargestFiles {...{ guildId, files, dates }} reload={reading.reload} />
              ) : (
                <p className="no-rows">There are no files here.</p>
              )}
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}
