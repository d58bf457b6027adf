import { useState } from 'react';
import { UnreachableError } from '../../client/errors';
import { graphql } from '../../client/graphql';
import { textOf } from '../../client/request';
import { UnansweredError } from '../api/failures';
import { withWriteKey } from '../api/write-keys';
import { useRecords, useWorkspace } from '../live/workspace';
import { counted } from '../ui/counted';
import { Field, Form, type FormValues } from '../ui/form';
import type { Choices, Choose } from './choices';
import { LabelledChoice } from './mapping-fields';
import { Sending } from './report-parts';
import { sendFile } from '../api/send-file';
import type { Preview } from './use-dry-run';

const START = graphql(`
  mutation StartImport($guildId: ID!, $file: Upload!, $input: ImportInput) {
    importCreate(guildId: $guildId, file: $file, input: $input) {
      id
    }
  }
`);

const NEW_PROJECT = { id: 'new', name: 'A new project' };

/** A form that was left and opened again knows nothing of its first click. */
const beingSent = new WeakSet<File>();

interface StartFormProps {
  file: File;
  /** Tells this file from others, also after a reload. */
  draft: string;
  preview: Preview;
  tasks: number;
  choices: Choices;
  choose: Choose;
  onStarted: (id: string) => void;
}

export function StartForm({ file, draft, preview, tasks, choices, choose, onStarted }: StartFormProps) {
  const guildId = useWorkspace().guild.id;
  const projects = useRecords('projects');
  const [share, setShare] = useState<number>();
  const { encoding, projectId, ...mapping } = choices;

  async function start(values: FormValues) {
    const input = { encoding, mapping, projectId, projectName: values.optional('projectName') };
    if (beingSent.has(file)) throw new Error('This file is still being sent.');
    beingSent.add(file);
    setShare(0);
    try {
      const { importCreate } = await withWriteKey(textOf(START), { draft, input }, (idempotencyKey) =>
        sendFile(START, { guildId, input }, file, { idempotencyKey, onProgress: setShare }),
      );
      onStarted(importCreate.id);
    } catch (error) {
      throw error instanceof UnreachableError && !error.code ? new UnansweredError() : error;
    } finally {
      beingSent.delete(file);
      setShare(undefined);
    }
  }

  return (
    <Form
      submit={tasks ? `Import ${counted(tasks, 'task')}` : 'Import'}
      draft={`${draft} form`}
      onSubmit={start}
    >
      {preview.projectName === null ? (
        <p className="muted">An archive brings its own projects.</p>
      ) : (
        <div className="field-pair">
          <LabelledChoice
            label="Import into"
            options={[NEW_PROJECT, ...projects]}
            value={projectId ?? NEW_PROJECT.id}
            placeholder="A project that is gone"
            onChoose={(id) => choose({ projectId: id === NEW_PROJECT.id ? undefined : id })}
          />
          {!projectId && (
            <Field
              label="Project name"
              name="projectName"
              required
              maxLength={200}
              defaultValue={preview.projectName}
            />
          )}
        </div>
      )}
      {projectId && (
        <p className="muted">Tasks that came from an earlier export of the same source are updated.</p>
      )}
      {share !== undefined && <Sending share={share} />}
    </Form>
  );
}
