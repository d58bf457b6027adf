import type { Task, Workspace } from '../../client';
import { fold } from '../ui/fold';

export interface Filter {
  text: string;
  statuses: Task['status'][];
  /** Members, coworkers and roles, or `ME` and `NOBODY`. */
  assignees: string[];
  labels: string[];
  priorities: Task['priority'][];
  projects: string[];
  milestones: string[];
  overdue: boolean;
}

export type Facet = Exclude<keyof Filter, 'text' | 'overdue'>;

// No id has this form.
export const [ME, NOBODY] = ['~me', '~nobody'];

export const NO_FILTER: Filter = {
  text: '',
  statuses: [],
  assignees: [],
  labels: [],
  priorities: [],
  projects: [],
  milestones: [],
  overdue: false,
};

export const isFiltering = (filter: Filter) =>
  (Object.keys(NO_FILTER) as (keyof Filter)[]).some((key) => String(filter[key]) !== String(NO_FILTER[key]));

export const isOverdue = ({ dueAt, status }: Pick<Task, 'dueAt' | 'status'>) =>
  status !== 'DONE' && dueAt !== null && Date.parse(dueAt) < Date.now();

/** The number in `#42`. */
export const numberIn = (word: string) => Number(/^#(\d{1,9})$/.exec(fold(word))?.[1]) || undefined;

const foldedTexts = new WeakMap<Task, string>();

function textOf(task: Task): string {
  const text = foldedTexts.get(task) ?? fold(`${task.text}\n${task.description ?? ''}`);
  foldedTexts.set(task, text);
  return text;
}

/** `#1` is that task and no other. Any other word may be part of a title or a description, or the task's number. */
export function textMatcher(typed: string) {
  const words = fold(typed)
    .split(/\s+/)
    .filter((word) => word && word !== '#');
  const tests = words.map((word) => {
    const number = numberIn(word);
    return (task: Task) =>
      number ? task.number === number : `${task.number}` === word || textOf(task).includes(word);
  });
  return (task: Task) => tests.every((test) => test(task));
}

const anyOf = (wanted: string[], held: (string | null)[]) =>
  wanted.length === 0 || wanted.some((id) => held.includes(id));

/** A task must meet every kind of condition, and within a kind any one. */
export function matcher(filter: Filter, { guild, members }: Workspace) {
  // The role that everyone holds has the guild's id.
  const mine = [guild.me.id, guild.id, ...(members.get(guild.me.id)?.roleIds ?? [])];
  const assignees = filter.assignees.flatMap((id) => (id === ME ? mine : id));
  const assigneesOf = (task: Task) => {
    const ids = [...task.assignedUserIds, ...task.assignedRoleIds];
    return ids.length > 0 ? ids : [NOBODY];
  };
  const hasWords = textMatcher(filter.text);
  return (task: Task) =>
    anyOf(filter.statuses, [task.status]) &&
    anyOf(filter.projects, [task.projectId]) &&
    anyOf(assignees, assigneesOf(task)) &&
    anyOf(filter.labels, task.labelIds) &&
    anyOf(filter.priorities, [task.priority]) &&
    anyOf(filter.milestones, [task.milestoneId]) &&
    (!filter.overdue || isOverdue(task)) &&
    hasWords(task);
}
