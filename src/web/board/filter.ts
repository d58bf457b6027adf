import type { Task } from '../../client';
import { fold } from '../ui/fold';

export interface Filter {
  text: string;
  assignees: string[];
  labels: string[];
  priorities: string[];
  milestones: string[];
  overdue: boolean;
}

export const NO_FILTER: Filter = {
  text: '',
  assignees: [],
  labels: [],
  priorities: [],
  milestones: [],
  overdue: false,
};

export const isFiltering = (filter: Filter) => JSON.stringify(filter) !== JSON.stringify(NO_FILTER);

export const isOverdue = ({ dueAt, status }: Task) =>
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
export function matcher(filter: Filter) {
  const hasWords = textMatcher(filter.text);
  return (task: Task) =>
    anyOf(filter.assignees, [...task.assignedUserIds, ...task.assignedRoleIds]) &&
    anyOf(filter.labels, task.labelIds) &&
    anyOf(filter.priorities, [task.priority]) &&
    anyOf(filter.milestones, [task.milestoneId]) &&
    (!filter.overdue || isOverdue(task)) &&
    hasWords(task);
}
