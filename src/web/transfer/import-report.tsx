import { SearchX } from 'lucide-react';
import { useEffect } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../../client/graphql';
import { Section } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount, useRecords, useWorkspace } from '../live/workspace';
import { guildHref, importHref, projectHref } from '../shell/addresses';
import { counted } from '../ui/counted';
import { datesOf } from '../ui/dates';
import { ConfirmButton } from '../ui/dialog';
import { Empty, Loaded, Notice } from '../ui/states';
import { FINDINGS } from './findings';
import { Counts, formatName, Problems, Progress } from './report-parts';

const REPORT = graphql(
  `
    query ImportReport($guildId: ID!, $id: ID!) {
      guild(id: $guildId) {
        import(id: $id) {
          id
          state
          name
          format
          projectId
          total
          processed
          ...Findings
          counts {
            created
            updated
          }
          error
          createdAt
          undoableUntil
        }
      }
    }
  `,
  [FINDINGS],
);

const UNDO = graphql(`
  mutation UndoImport($guildId: ID!, $id: ID!) {
    importUndo(guildId: $guildId, id: $id) {
      id
    }
  }
`);

type Import = NonNullable<NonNullable<ResultOf<typeof REPORT>['guild']>['import']>;

/** The stream tells of an import's start and end, and not of its progress. */
const POLL_MS = 700;

const isUnderWay = ({ state }: Import) => state === 'QUEUED' || state === 'RUNNING' || state === 'UNDOING';

function Outcome({ state, processed, total, counts: { created, updated }, error }: Import) {
  if (state === 'UNDOING') return <Progress label="Undoing the import" />;
  if (state === 'UNDONE') return <Notice>This import was undone.</Notice>;
  if (state === 'FAILED')
    return <Notice tone="danger">The import stopped, and what it had written is still there. {error}</Notice>;
  if (state === 'DONE')
    return (
      <Notice tone="success">
        The import is done. It added {counted(created, 'task')}
        {updated > 0 && ` and updated ${updated.toLocaleString('en')}`}.
      </Notice>
    );
  const label = `Imported ${processed.toLocaleString('en')} of ${total.toLocaleString('en')}. It goes on if you leave this page.`;
  return <Progress label={label} share={total && processed / total} />;
}

function Report({ report, reload }: { report: Import; reload: () => Promise<void> }) {
  const { guild } = useWorkspace();
  const { id, state, projectId, problems, undoableUntil } = report;
  const hasBoard = useRecords('projects').some((project) => project.id === projectId);
  const dates = datesOf(guild);
  useEffect(() => {
    const timer = isUnderWay(report) ? setTimeout(() => void reload(), POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [report, reload]);

  return (
    <>
      <Section title={report.name} lead={`${formatName(report.format)}, ${dates.full(report.createdAt)}`}>
        <Outcome {...report} />
        <Counts of={report.counts} />
        <div className="row wrap">
          {(hasBoard || !projectId) && state !== 'UNDONE' && (
            <Link
              className="button primary"
              href={projectId ? projectHref(guild.id, projectId) : guildHref(guild.id)}
            >
              Open the board
            </Link>
          )}
          <Link className="button plain" href={importHref(guild.id)}>
            Import another file
          </Link>
          {undoableUntil && (
            <ConfirmButton
              label={isUnderWay(report) ? 'Stop and undo' : 'Undo'}
              title="Undo this import?"
              confirm="Undo the import"
              onConfirm={() => write(UNDO, { guildId: guild.id, id }).then(reload)}
            >
              What it wrote is taken back, except for what people have edited since. This is possible until{' '}
              {dates.full(undoableUntil)}.
            </ConfirmButton>
          )}
        </div>
      </Section>
      {problems.length > 0 && (
        <Section title="Report" lead="What was cut or left out, and what the file lacks.">
          <Problems problems={problems} unlisted={report.problemCount - problems.length} />
        </Section>
      )}
    </>
  );
}

export function ImportReport({ id }: { id: string }) {
  const revision = useChangeCount(({ type }) => type.startsWith('import.'));
  const reading = useRead(REPORT, { guildId: useWorkspace().guild.id, id }, revision);
  return (
    <Loaded of={reading}>
      {({ guild }) =>
        guild?.import ? (
          <Report report={guild.import} reload={reading.reload} />
        ) : (
          <Empty icon={SearchX} title="There is no such import" />
        )
      }
    </Loaded>
  );
}
