import { FileText } from 'lucide-react';
import { Section } from '../account/section';
import { StatusMark } from '../board/marks';
import { useWorkspace } from '../live/workspace';
import { Button } from '../ui/button';
import { datesOf } from '../ui/dates';
import { useDraft } from '../ui/drafts';
import type { Choices } from './choices';
import { ColumnFields, PeopleFields, StatusFields, TableFields } from './mapping-fields';
import { Question } from './question';
import { Counts, formatName, Problems, Sending } from './report-parts';
import { StartForm } from './start-form';
import { type Preview, useDryRun } from './use-dry-run';

function FirstTasks({ tasks }: Pick<Preview, 'tasks'>) {
  const dates = datesOf(useWorkspace().guild);
  return (
    <Section title="The first tasks">
      <ul className="list">
        {tasks.slice(0, 5).map(({ title, status, column, deadline, labels, assignees }, index) => (
          <li key={index}>
            <StatusMark status={status} />
            <div className="grow">
              <strong dir="auto">{title}</strong>
              <small>
                {[column, deadline && `due ${dates.full(deadline)}`, ...assignees, ...labels]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

interface FileReviewProps {
  file: File;
  onCancel: () => void;
  onStarted: (id: string) => void;
}

/** Shows what a file was recognised as, takes corrections, and starts its import. */
export function FileReview({ file, onCancel, onStarted }: FileReviewProps) {
  const guildId = useWorkspace().guild.id;
  // A reload loses the file. The corrections wait for it to be chosen again.
  const draft = `import ${guildId} ${file.name} ${file.size} ${file.lastModified}`;
  const [choices = {}, keep] = useDraft<Choices>(draft);
  const choose = (changes: Choices) => keep({ ...choices, ...changes });
  const { found, error, isReading, share, retry } = useDryRun(guildId, file, choices);
  const preview = found?.preview;
  const fields = preview && { preview, guessed: found.mapping, choices, choose };
  // Those without a member show under People, where that can be changed.
  const names = new Set(preview?.people.map(({ name }) => name));
  const problems = found?.problems.filter(({ where }) => !names.has(where)) ?? [];

  const leave = (then: () => void) => {
    then();
    keep(undefined);
  };
  return (
    <>
      <section className="stack" aria-label="The file">
        <header className="row wrap">
          <span className="empty-icon">
            <FileText aria-hidden />
          </span>
          <div className="grow">
            <h2 dir="auto">{file.name}</h2>
            <p className="muted">{found && `${formatName(found.format)}. `}Nothing is imported yet.</p>
          </div>
          <Button onClick={() => leave(onCancel)}>Choose another file</Button>
        </header>
        {isReading && !found && <Sending share={share} />}
        {error !== undefined && <Question {...{ error, choose, retry }} />}
        {found && !error && <Counts of={found.counts} />}
        {fields && <TableFields {...fields} />}
      </section>
      {fields && <ColumnFields {...fields} />}
      {fields && !error && (
        <>
          {preview.tasks.length > 0 && <FirstTasks tasks={preview.tasks} />}
          <StatusFields {...fields} />
          <PeopleFields {...fields} />
          {problems.length > 0 && (
            <Section title="Before you import" lead="What will be cut or left out, and what the file lacks.">
              <Problems problems={problems} unlisted={found.problemCount - found.problems.length} />
            </Section>
          )}
          <section aria-label="Start the import" aria-busy={isReading}>
            <StartForm
              {...{ file, draft, preview, choices, choose }}
              tasks={found.counts.tasks}
              onStarted={(id) => leave(() => onStarted(id))}
            />
          </section>
        </>
      )}
      {isReading && found && (
        <div className="rereading">
          <Sending share={share} />
        </div>
      )}
    </>
  );
}
