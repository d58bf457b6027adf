import type { Milestone } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { ProjectField } from '../../board/project-field';
import { useDirectory } from '../../live/directory';
import { Field, Form, type FormValues } from '../../ui/form';

const CREATE = graphql(`
  mutation CreateMilestone($guildId: ID!, $projectId: ID!, $input: MilestoneCreateInput!) {
    milestoneCreate(guildId: $guildId, projectId: $projectId, input: $input) {
      id
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateMilestone($guildId: ID!, $id: ID!, $input: MilestoneUpdateInput!) {
    milestoneUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

/** Without a milestone, it makes one. */
export function MilestoneForm({ milestone, close }: { milestone?: Milestone; close: () => void }) {
  const { guild, dates, projectsWith } = useDirectory();
  const guildId = guild.id;

  async function save(values: FormValues) {
    const input = {
      name: values.text('name'),
      dueDate: dates.onDay(milestone?.dueDate ?? null, values.text('dueDate')),
    };
    if (milestone) await write(UPDATE, { guildId, id: milestone.id, input: values.onlyChanged(input) });
    else await write(CREATE, { guildId, projectId: values.text('projectId'), input });
    close();
  }

  return (
    <Form
      submit={milestone ? 'Save' : 'Add milestone'}
      draft={`milestone ${milestone?.id ?? guildId}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field name="name" label="Name" required defaultValue={milestone?.name ?? ''} />
      <Field
        name="dueDate"
        label="Due"
        type="date"
        required
        max="9999-12-31"
        defaultValue={milestone ? dates.isoDay(milestone.dueDate) : ''}
      />
      {!milestone && <ProjectField projects={projectsWith('MANAGE_MILESTONES')} />}
    </Form>
  );
}
