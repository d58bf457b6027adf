import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { Label } from '../../../client';
import { graphql } from '../../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../../account/section';
import { write } from '../../api/client';
import { Confirmation, DialogButton } from '../../ui/dialog';
import { Check, Field, Form, type FormValues, TextField } from '../../ui/form';
import { Findable } from '../findable';
import { RowMenu } from '../row-menu';
import { useSorted } from '../use-sorted';

const CREATE = graphql(`
  mutation AddLabel($guildId: ID!, $input: LabelCreateInput!) {
    labelCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateLabel($guildId: ID!, $id: ID!, $input: LabelUpdateInput!) {
    labelUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteLabel($guildId: ID!, $id: ID!) {
    labelDelete(guildId: $guildId, id: $id)
  }
`);

const COLOURS: Record<string, string> = {
  '': 'No colour',
  '#e5484d': 'Red',
  '#f76b15': 'Orange',
  '#e2a336': 'Amber',
  '#30a46c': 'Green',
  '#12a594': 'Teal',
  '#0090ff': 'Blue',
  '#5b5bd6': 'Indigo',
  '#8e4ec6': 'Purple',
  '#d6409f': 'Pink',
};

const Dot = ({ color }: { color: string | null }) => (
  <span className="dot large" style={{ background: color ?? undefined }} />
);

function LabelForm({ guildId, label, close }: { guildId: string; label?: Label; close: () => void }) {
  const stored = label?.color ?? '';

  async function save({ text, optional, onlyChanged }: FormValues) {
    const input = {
      name: text('name'),
      description: optional('description') ?? null,
      color: optional('color') ?? null,
    };
    if (label) await write(UPDATE, { guildId, id: label.id, input: onlyChanged(input) });
    else await write(CREATE, { guildId, input });
    close();
  }

  return (
    <Form
      submit={label ? 'Save label' : 'Create label'}
      draft={`label ${guildId} ${label?.id ?? 'new'}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field label="Name" name="name" defaultValue={label?.name} required maxLength={200} />
      <fieldset className="field">
        <legend>Colour</legend>
        <div className="swatches">
          {[...new Set([...Object.keys(COLOURS), stored])].map((colour) => (
            <Check
              key={colour}
              type="radio"
              name="color"
              value={colour}
              aria-label={COLOURS[colour] ?? colour}
              title={COLOURS[colour] ?? colour}
              defaultChecked={colour === stored}
              label={<Dot color={colour || null} />}
            />
          ))}
        </div>
      </fieldset>
      <TextField label="Description" name="description" defaultValue={label?.description ?? ''} />
    </Form>
  );
}

function LabelRow({ guildId, label }: { guildId: string; label: Label }) {
  const { id, name } = label;
  const remove = (close: () => void) => (
    <Confirmation confirm="Delete label" close={close} onConfirm={() => write(DELETE, { guildId, id })}>
      It is taken off every task and document that carries it. This cannot be undone.
    </Confirmation>
  );
  return (
    <Row mark={<Dot color={label.color} />} name={name} facts={[label.description]}>
      <RowMenu
        name={name}
        actions={[
          {
            name: 'Edit',
            icon: Pencil,
            dialog: {
              title: `Edit ${name}`,
              content: (close) => <LabelForm {...{ guildId, label, close }} />,
            },
          },
          {
            name: 'Delete',
            icon: Trash2,
            danger: true,
            dialog: { title: `Delete ${name}?`, content: remove },
          },
        ]}
      />
    </Row>
  );
}

export default function LabelsSection({ guild: { id: guildId } }: WorkspaceProps) {
  return (
    <Section
      title="Labels"
      lead="They are shared by every project’s tasks and documents."
      action={
        <DialogButton look="primary" icon={Plus} label="New label">
          {(close) => <LabelForm {...{ guildId, close }} />}
        </DialogButton>
      }
    >
      <Findable
        label="Find a label"
        items={useSorted('labels')}
        textOf={({ name }) => name}
        empty="There is no label yet."
      >
        {(shown) => (
          <ul className="list">
            {shown.map((label) => (
              <LabelRow key={label.id} {...{ guildId, label }} />
            ))}
          </ul>
        )}
      </Findable>
    </Section>
  );
}
