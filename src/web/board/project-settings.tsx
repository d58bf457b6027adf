import { ArrowUp, Plus, Settings2, X } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { Button, IconButton } from '../ui/button';
import { DialogButton } from '../ui/dialog';
import { Field, Form, type FormValues } from '../ui/form';
import { useBoard } from './board-context';
import { draftId, isDraft } from './sync/edits';
import type { Column } from './sync/load-board';

const UPDATE = graphql(`
  mutation UpdateProject($guildId: ID!, $id: ID!, $input: ProjectUpdateInput!) {
    projectUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

const STATUSES = { TODO: 'To do', IN_PROGRESS: 'In progress', DONE: 'Done' };

function ProjectForm({ close }: { close: () => void }) {
  const { guild, project } = useBoard();
  const [columns, setColumns] = useState(project.columns);
  const change = (id: string, fields: Partial<Column>) =>
    setColumns(columns.map((column) => (column.id === id ? { ...column, ...fields } : column)));

  async function save({ text }: FormValues) {
    const input = {
      name: text('name'),
      columns: columns.map(({ id, name, status }) => ({ id: isDraft({ id }) ? null : id, name, status })),
    };
    await write(UPDATE, { guildId: guild.id, id: project.id, input });
    close();
  }

  return (
    <Form submit="Save project" onSubmit={save} onCancel={close}>
      <Field label="Name" name="name" defaultValue={project.name} required maxLength={200} />
      <fieldset className="field editable-rows">
        <legend>Columns, and what each counts as</legend>
        {columns.map((column, index) => (
          <div key={column.id} className="row">
            <input
              className="input"
              aria-label="Column name"
              required
              value={column.name}
              onChange={(event) => change(column.id, { name: event.target.value })}
            />
            <select
              className="input"
              aria-label="Counts as"
              value={column.status}
              onChange={(event) => change(column.id, { status: event.target.value as Column['status'] })}
            >
              {Object.entries(STATUSES).map(([status, name]) => (
                <option key={status} value={status}>
                  {name}
                </option>
              ))}
            </select>
            <IconButton
              icon={ArrowUp}
              label={`Move ${column.name} earlier`}
              disabled={index === 0}
              onClick={() => setColumns(columns.toSpliced(index, 1).toSpliced(index - 1, 0, column))}
            />
            <IconButton
              icon={X}
              label={`Remove ${column.name}`}
              onClick={() => setColumns(columns.toSpliced(index, 1))}
            />
          </div>
        ))}
        <Button
          look="quiet"
          icon={Plus}
          onClick={() =>
            setColumns(columns.toSpliced(-1, 0, { id: draftId(), name: '', status: 'IN_PROGRESS' }))
          }
        >
          Add a column
        </Button>
        <small>The tasks of a removed column go to the first that counts as the same.</small>
      </fieldset>
    </Form>
  );
}

export const ProjectSettings = () =>
  useBoard().can('MANAGE_PROJECTS') && (
    <DialogButton iconOnly icon={Settings2} label="Project settings">
      {(close) => <ProjectForm close={close} />}
    </DialogButton>
  );
