import { graphql, type ResultOf } from '../../client/graphql';
import { write } from '../api/client';
import { useRecords } from '../live/workspace';
import { Check, Field, Form, type FormValues, SelectField, TextField } from '../ui/form';
import { TicksField } from './ticks-field';

export const COWORKER = graphql(`
  fragment CoworkerSettings on Coworker {
    id
    name
    department
    expertise
    commentStyle
    instructions
    projectIds
    hiddenProjectCount
    reviewNewTasks
    enabled
    sponsorSeatId
    status
  }
`);

const CREATE = graphql(`
  mutation CreateCoworker($guildId: ID!, $input: CoworkerCreateInput!) {
    coworkerCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateCoworker($guildId: ID!, $id: ID!, $input: CoworkerUpdateInput!) {
    coworkerUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

interface CoworkerFormProps {
  guildId: string;
  /** None for a new one. */
  coworker?: ResultOf<typeof COWORKER>;
  sponsors: { id: string; name: string }[];
  reload: () => Promise<void>;
  close: () => void;
}

export function CoworkerForm({ guildId, coworker, sponsors, reload, close }: CoworkerFormProps) {
  const projects = useRecords('projects');
  const chosen = coworker?.projectIds ?? [];

  async function save({ text, optional, all, checked, onlyChanged }: FormValues) {
    const inBin = chosen.filter((id) => !projects.some((project) => project.id === id));
    const input = {
      name: text('name'),
      department: optional('department') ?? null,
      expertise: optional('expertise') ?? null,
      commentStyle: optional('commentStyle') ?? null,
      instructions: optional('instructions') ?? null,
      projectIds: [...all('projectIds'), ...inBin],
      sponsorSeatId: optional('sponsorSeatId') ?? null,
      reviewNewTasks: checked('reviewNewTasks'),
      enabled: checked('enabled'),
    };
    if (coworker) await write(UPDATE, { guildId, id: coworker.id, input: onlyChanged(input) });
    else await write(CREATE, { guildId, input });
    await reload();
    close();
  }

  return (
    <Form
      submit={coworker ? 'Save coworker' : 'Create coworker'}
      draft={`coworker ${coworker?.id ?? guildId}`}
      onSubmit={save}
      onCancel={close}
    >
      <div className="field-pair">
        <Field
          label="Name"
          name="name"
          defaultValue={coworker?.name}
          placeholder="Reviewer"
          maxLength={200}
          required
        />
        <Field
          label="Department"
          name="department"
          defaultValue={coworker?.department ?? ''}
          maxLength={200}
        />
      </div>
      <Field label="Knows about" name="expertise" defaultValue={coworker?.expertise ?? ''} maxLength={500} />
      <Field
        label="Style of comments"
        name="commentStyle"
        defaultValue={coworker?.commentStyle ?? ''}
        placeholder="Short and direct"
        maxLength={500}
      />
      <TextField
        label="Instructions"
        name="instructions"
        defaultValue={coworker?.instructions ?? ''}
        hint="Every member can read them."
        maxLength={4000}
      />
      <TicksField
        legend="Works in"
        hint={
          coworker?.hiddenProjectCount
            ? 'It also keeps its projects that you cannot see.'
            : 'With none ticked, it works in every project that is not personal.'
        }
        name="projectIds"
        options={projects}
        chosen={chosen}
      />
      <SelectField
        label="Sponsor"
        name="sponsorSeatId"
        defaultValue={coworker?.sponsorSeatId ?? ''}
        hint="A member with a pro seat, whose allowance pays for its reviews and assignments."
      >
        <option value="">Nobody</option>
        {sponsors.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <div>
        <Check
          name="reviewNewTasks"
          label="Comments on every new task"
          defaultChecked={coworker?.reviewNewTasks ?? false}
        />
        <Check name="enabled" label="Switched on" defaultChecked={coworker?.enabled ?? true} />
      </div>
    </Form>
  );
}
