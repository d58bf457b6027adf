import { graphql } from '../../client/graphql';
import type { Project, TaskCreate } from '../../client';
import { write } from '../api/client';
import { useWorkspace } from '../live/workspace';
import { Dialog } from '../ui/dialog';
import { Form, type FormValues, TextField } from '../ui/form';
import { toast } from '../ui/toasts';
import { ProjectField } from './project-field';

const CREATE = graphql(`
  mutation CreateTasks($guildId: ID!, $input: [TaskCreateItem!]!) {
    tasksCreate(guildId: $guildId, input: $input) {
      number
    }
  }
`);

const [MOST_TASKS, LONGEST_TITLE] = [500, 2000];

/** A pasted list's lines, without their bullets, numbers or empty boxes. */
const titlesIn = (text: string) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s+(?:\[ \]\s+)?/, '').trim())
    .filter(Boolean);

interface AddTasksProps {
  title: string;
  /** Those to choose from. */
  projects: Project[];
  /** What each task gets beside its title. */
  fields?: Partial<TaskCreate>;
  pasted?: string;
  onClose: () => void;
}

/** Makes a task of each line, all or none. */
export function AddTasks({ title, projects, fields, pasted = '', onClose }: AddTasksProps) {
  const guildId = useWorkspace().guild.id;

  async function add(values: FormValues) {
    const titles = titlesIn(values.text('titles'));
    if (titles.length === 0) throw new Error('Write a title on at least one line.');
    if (titles.length > MOST_TASKS)
      throw new Error(`That is ${titles.length} tasks. Add up to ${MOST_TASKS} at a time.`);
    const long = titles.findIndex((text) => text.length > LONGEST_TITLE);
    if (long >= 0)
      throw new Error(
        `Task ${long + 1} has a title of over ${LONGEST_TITLE.toLocaleString('en')} characters.`,
      );

    const projectId = values.text('projectId');
    const input = titles.map((text) => ({ ...fields, projectId, text }));
    const { tasksCreate: made } = await write(CREATE, { guildId, input });
    toast(made.length === 1 ? `#${made[0]?.number} was added.` : `${made.length} tasks were added.`);
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        submit="Add"
        draft={pasted ? undefined : `new tasks ${guildId}`}
        onSubmit={add}
        onCancel={onClose}
      >
        <TextField
          name="titles"
          label="Titles"
          hint="Each line becomes a task. Ctrl+Enter or ⌘+Enter adds them."
          defaultValue={pasted}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
            key === 'Enter' && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
          }
        />
        <ProjectField projects={projects} />
      </Form>
    </Dialog>
  );
}
