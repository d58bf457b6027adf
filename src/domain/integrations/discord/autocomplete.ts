import type { APIApplicationCommandOptionChoice as Choice } from 'discord-api-types/v10';
import type { TaskStatus } from '../../../../entities/project';
import type { Reader } from '../../kernel/reader';
import { excerpt, folded } from '../../text/plain-text';
import { listTasks, tasksByIds } from '../../work/tasks/read-tasks';
import { search } from '../../knowledge/search/search';
import { labelOf } from '../chat-app/reply';
import { commandOf, type Interaction } from './interaction';
import { projectsToAddTo } from './options';

const MAX_CHOICES = 25;
const MAX_NAME = 100;

const OPEN: TaskStatus[] = ['TODO', 'IN_PROGRESS'];

/** The best matches; or, before anything is typed, the open tasks that changed last. */
async function tasksLike(reader: Reader, typed: string) {
  const first = MAX_CHOICES;
  if (!typed.replace('#', '')) {
    const filter = { statuses: OPEN };
    return (await listTasks(reader, {}, { filter, orderBy: 'UPDATED', direction: 'DESC', first })).nodes;
  }
  const ids = (await search(reader, { query: typed, types: ['TASK'], first })).nodes.map(({ id }) => id);
  return (await tasksByIds(reader, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** Suggestions for the option that is being typed, from what the caller may see. */
export async function choicesFor(reader: Reader, interaction: Interaction): Promise<Choice[]> {
  const option = commandOf(interaction).options.find(({ focused }) => focused);
  const typed = option?.value?.trim() ?? '';
  const choice = (name: string, value: string) => ({ name: excerpt(name, MAX_NAME), value });
  if (option?.name === 'task')
    return (await tasksLike(reader, typed)).map((task) => choice(labelOf(task), String(task.number)));
  if (option?.name !== 'project') return [];
  return projectsToAddTo(reader)
    .filter(({ name }) => folded(name).includes(folded(typed)))
    .slice(0, MAX_CHOICES)
    .map(({ id, name }) => choice(name, id));
}
