import { useEffect, useState } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import type { Choices, Mapping } from './choices';
import { FINDINGS } from './findings';
import { sendFile } from '../api/send-file';

const DRY_RUN = graphql(
  `
    mutation TryImport($guildId: ID!, $file: Upload!, $input: ImportInput) {
      importCreate(guildId: $guildId, file: $file, input: $input) {
        format
        mapping
        ...Findings
        preview {
          projectName
          columns {
            name
            status
          }
          people {
            name
            email
            memberId
          }
          tasks {
            title
            column
            status
            deadline
            labels
            assignees
          }
          table {
            sheets
            columnNames
            rows
          }
        }
      }
    }
  `,
  [FINDINGS],
);

export type DryRun = ResultOf<typeof DRY_RUN>['importCreate'] & { mapping: Mapping };
export type Preview = NonNullable<DryRun['preview']>;

/** Reads the file on the server, and again whenever a choice changes how it is read. The last result stays meanwhile. */
export function useDryRun(
  guildId: string,
  file: File,
  { encoding, people: _, projectId: __, ...mapping }: Choices,
) {
  const [tries, setTries] = useState(0);
  const [share, setShare] = useState(0);
  const [last, setLast] = useState<{ asked?: string; tries?: number; found?: DryRun; error?: unknown }>({});
  const asked = JSON.stringify({ encoding, mapping, dryRun: true });

  useEffect(() => {
    const aborter = new AbortController();
    const { signal } = aborter;
    const settle = (outcome: typeof last) =>
      signal.aborted || setLast(({ found }) => ({ asked, tries, found, ...outcome }));
    sendFile(DRY_RUN, { guildId, input: JSON.parse(asked) as object }, file, {
      signal,
      onProgress: setShare,
    }).then(
      ({ importCreate }) => settle({ found: importCreate as DryRun }),
      (error: unknown) => settle({ error }),
    );
    return () => aborter.abort();
  }, [guildId, file, asked, tries]);

  const isReading = last.asked !== asked || last.tries !== tries;
  return {
    found: last.found,
    error: isReading ? undefined : last.error,
    isReading,
    share,
    retry: () => setTries(tries + 1),
  };
}
