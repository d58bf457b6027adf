import type { TaskUpdate } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { messageOf } from '../../api/failures';
import { counted } from '../../ui/counted';
import { toast } from '../../ui/toasts';
import type { Row } from '../followed-tasks';

const UPDATE = graphql(`
  mutation UpdateTasks($guildId: ID!, $input: [TaskUpdateItem!]!) {
    tasksUpdate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteTasks($guildId: ID!, $ids: [ID!]!) {
    tasksDelete(guildId: $guildId, ids: $ids)
  }
`);

/** As many as the service takes at once, all or none. */
const AT_ONCE = 500;

/** Sends one part after another, and stops at the first that fails. `done` are the tasks of those that went through. */
async function inParts(tasks: Row[], send: (part: Row[]) => Promise<unknown>) {
  // Closing the tab would leave the later parts unsent.
  const warn = (event: Event) => event.preventDefault();
  if (tasks.length > AT_ONCE) addEventListener('beforeunload', warn);
  let start = 0;
  try {
    for (; start < tasks.length; start += AT_ONCE) await send(tasks.slice(start, start + AT_ONCE));
    return { done: tasks };
  } catch (error) {
    const stopped =
      start > 0 ? `It stopped after ${start.toLocaleString('en')} of ${counted(tasks.length, 'task')}. ` : '';
    return { done: tasks.slice(0, start), problem: stopped + messageOf(error) };
  } finally {
    removeEventListener('beforeunload', warn);
  }
}

export interface Edit {
  /** Also those that seem to need no change, since the list may be a moment behind. */
  tasks: Row[];
  input: TaskUpdate;
  /** What takes it back, given the task as it was. */
  reverse: (task: Row) => TaskUpdate;
  /** What to say of them afterwards. */
  outcome?: string;
}

export async function editTasks(
  guildId: string,
  { tasks, input, reverse, outcome = 'Changed' }: Edit,
): Promise<void> {
  const update = (some: Row[], inputOf: Edit['reverse']) =>
    inParts(some, (part) =>
      write(UPDATE, { guildId, input: part.map((task) => ({ ...inputOf(task), id: task.id })) }),
    );
  const { done, problem } = await update(tasks, () => input);
  const undo = () =>
    void update(done, reverse).then((undone) => undone.problem && toast(undone.problem, { failed: true }));
  toast(problem ?? `${outcome} ${counted(done.length, 'task')}.`, {
    failed: !!problem,
    undo: done.length > 0 ? undo : undefined,
  });
}

export async function deleteTasks(guildId: string, tasks: Row[]): Promise<void> {
  const { problem } = await inParts(tasks, (part) =>
    write(DELETE, { guildId, ids: part.map(({ id }) => id) }),
  );
  if (problem) throw new Error(problem);
  toast(`Deleted ${counted(tasks.length, 'task')}.`);
}
