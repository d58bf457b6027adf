import { ArrowUp, Plus, Settings2, X } from 'lucide-react';
import { Link } from 'wouter';
import { type Column, isDraft } from '../../client';
import { graphql } from '../../client/graphql';
import { read, write } from '../api/client';
import { accessHref, sectionHref } from '../shell/addresses';
import { Button, IconButton } from '../ui/button';
import { DialogButton } from '../ui/dialog';
import { useDraft } from '../ui/drafts';
import { Check, Field, Form, type FormValues, SelectField } from '../ui/form';
import { useBoard } from './board-context';
import { type ColumnEdits, NO_EDITS, withEdits } from './column-edits';
import { STATUS_OPTIONS } from './marks';

const COLUMNS = graphql(`
  query ProjectColumns($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      project(id: $id) {
        columns {
          id
          name
          status
        }
      }
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateProject($guildId: ID!, $id: ID!, $input: ProjectUpdateInput!) {
    projectUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

function ProjectForm({ close }: { close: () => void }) {
  const { guild, project, members, can } = useBoard();
  const mayHide =
    !project.isDefault &&
    project.creatorId === guild.me.id &&
    guild.myPermissions.includes('MANAGE_PROJECTS');
  const ref = { guildId: guild.id, id: project.id };
  const [draft, setEdits] = useDraft<ColumnEdits>(`project ${project.id} columns`);
  const edits = draft ?? NO_EDITS;
  const columns = withEdits(project.columns, edits);
  const change = (id: string, fields: Partial<Column>) =>
    setEdits({ ...edits, changed: { ...edits.changed, [id]: { ...edits.changed[id], ...fields } } });
  const moved = (id: string, before?: Column): ColumnEdits['moves'] =>
    before ? [...edits.moves, [id, before.id]] : edits.moves;

  function add() {
    const column = { id: `draft-${edits.added.length}`, name: '', status: 'IN_PROGRESS' } as const;
    setEdits({ ...edits, added: [...edits.added, column], moves: moved(column.id, columns.at(-1)) });
  }

  /** The API takes the whole list, and the page may be behind, so the edits go onto a fresh read. */
  async function columnsToSave() {
    const stored = (await read(COLUMNS, ref)).guild?.project?.columns ?? [];
    // An earlier try, whose answer was lost, may have added it.
    const isThere = (column: Column) =>
      isDraft(column) &&
      stored.some(
        ({ id, name }) => name === column.name && !edits.removedIds.includes(id) && !edits.changed[id]?.name,
      );
    return withEdits(stored, edits).flatMap((column) =>
      isThere(column) ? [] : { ...column, id: isDraft(column) ? null : column.id },
    );
  }

  function finish() {
    setEdits(undefined);
    close();
  }

  async function save({ text, optional, checked, onlyChanged }: FormValues) {
    const fields = {
      name: text('name'),
      managerId: optional('managerId') ?? null,
      isPersonal: checked('isPersonal'),
    };
    const input = { ...onlyChanged(fields), columns: draft && (await columnsToSave()) };
    await write(UPDATE, { ...ref, input });
    finish();
  }

  return (
    <Form submit="Save project" draft={`project ${project.id}`} onSubmit={save} onCancel={finish}>
      <div className="field-pair">
        <Field label="Name" name="name" defaultValue={project.name} required maxLength={200} />
        <SelectField label="Manager" name="managerId" defaultValue={project.managerId ?? ''}>
          <option value="">Nobody</option>
          {members.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      </div>
      {mayHide && (
        <Check
          name="isPersonal"
          label="Personal"
          hint="Only you, and those whom you share it with, can see it."
          defaultChecked={project.isPersonal}
        />
      )}
      <fieldset className="field editable-rows column-rows">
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
              {STATUS_OPTIONS.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
            <IconButton
              icon={ArrowUp}
              label={`Move ${column.name} earlier`}
              disabled={index === 0}
              onClick={() => setEdits({ ...edits, moves: moved(column.id, columns[index - 1]) })}
            />
            <IconButton
              icon={X}
              label={`Remove ${column.name}`}
              onClick={() => setEdits({ ...edits, removedIds: [...edits.removedIds, column.id] })}
            />
          </div>
        ))}
        <Button look="quiet" icon={Plus} onClick={add}>
          Add a column
        </Button>
        <small>The tasks of a removed column go to the first that counts as the same.</small>
      </fieldset>
      <p className="row wrap">
        {can('MANAGE_PERMISSIONS') && <Link href={accessHref(guild.id, project.id)}>Who has access</Link>}
        {!project.isDefault && <Link href={sectionHref(guild.id, 'projects')}>Bin or delete it</Link>}
      </p>
    </Form>
  );
}

export const ProjectSettings = () =>
  useBoard().can('MANAGE_PROJECTS') && (
    <DialogButton iconOnly icon={Settings2} label="Project settings">
      {(close) => <ProjectForm close={close} />}
    </DialogButton>
  );
