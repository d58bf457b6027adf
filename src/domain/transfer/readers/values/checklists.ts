import type { ImportedTask } from '../../model';

type Subtask = ImportedTask['subtasks'][number];

const TASK_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)]) +\[([ xX])\] +(\S.*)/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Takes the checkboxes out of Markdown, so that each is ticked in one place. Those in code stay. */
export function splitOffChecklist(markdown: string): { description: string; subtasks: Subtask[] } {
  const kept: string[] = [];
  const subtasks: Subtask[] = [];
  let openFence: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const fence = FENCE.exec(line)?.[1];
    if (!openFence) openFence = fence;
    else if (fence?.startsWith(openFence)) openFence = undefined;
    const [, box, text] = (!openFence && TASK_ITEM.exec(line)) || [];
    if (text) subtasks.push({ text: text.trim(), done: box !== ' ' });
    else kept.push(line);
  }
  return { description: kept.join('\n').trimEnd(), subtasks };
}

/** One line of a cell that holds a checklist, with or without a bullet and a box. */
export function checklistItem(line: string): Subtask {
  const [start = '', box = ''] =
    /^(?:[-*•] )?(?:\[( ?|x|done|open|in progress|skipped)\] ?)?/i.exec(line) ?? [];
  return { text: line.slice(start.length), done: /^(x|done)$/i.test(box) };
}
