import { useLocation } from 'wouter';
import type { Topic } from '../../../client';
import { Field, Form, type FormValues, SelectField } from '../../ui/form';
import { useLibrary } from './library';
import { CHANGE_TOPIC, CREATE_TOPIC } from './operations';

export function TopicForm({ topic, close }: { topic?: Topic; close: () => void }) {
  const { guild, projectsWith, topicHref, save } = useLibrary();
  const [, navigate] = useLocation();

  async function submit(values: FormValues) {
    const input = { name: values.text('name'), projectId: values.text('projectId') };
    if (topic) await save(CHANGE_TOPIC, { id: topic.id, input: values.onlyChanged(input) });
    else navigate(topicHref((await save(CREATE_TOPIC, { input })).topicCreate.id));
    close();
  }

  return (
    <Form
      submit={topic ? 'Save' : 'Make the topic'}
      draft={`topic ${topic?.id ?? guild.id}`}
      onCancel={close}
      onSubmit={submit}
    >
      <Field
        label="Name"
        name="name"
        dir="auto"
        required
        maxLength={200}
        autoComplete="off"
        defaultValue={topic?.name}
      />
      <SelectField
        label="Project"
        name="projectId"
        hint="Whoever may see that project’s documents can read all that is in the topic."
        defaultValue={topic?.projectId}
      >
        {projectsWith('MANAGE_TOPICS').map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
    </Form>
  );
}
