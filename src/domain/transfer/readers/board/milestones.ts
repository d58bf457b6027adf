import type { ImportedMilestone } from '../../model';
import { identityOf, quoteAll } from '../values/words';
import type { DraftTask } from './draft';
import { TextFitter } from './fit-text';
import type { Problems } from './problems';

/** The milestone of each task that has one. A milestone needs a date: where the file gives none, its tasks' deadlines do. */
export function gatherMilestones(tasks: DraftTask[], problems: Problems): Map<DraftTask, ImportedMilestone> {
  const groups = new Map<string, { name: string; members: DraftTask[] }>();
  for (const task of tasks) {
    const name = new TextFitter(task.where, problems).name(task.milestone?.name ?? '', "A milestone's name");
    if (name && !groups.get(identityOf(name))?.members.push(task))
      groups.set(identityOf(name), { name, members: [task] });
  }

  const milestones = new Map<DraftTask, ImportedMilestone>();
  const [borrowed, undated]: [string[], string[]] = [[], []];
  for (const { name, members } of groups.values()) {
    const stated = members.find((task) => task.milestone?.dueDate)?.milestone?.dueDate;
    const dueDate =
      stated ??
      members
        .flatMap((task) => task.deadline ?? [])
        .sort()
        .at(-1);
    if (!stated) (dueDate ? borrowed : undated).push(name);
    const milestone = dueDate && { name, dueDate };
    for (const task of members)
      if (milestone) milestones.set(task, milestone);
      else task.notes.push({ name: 'Milestone', text: name });
  }
  if (borrowed.length)
    problems.addForFile(
      `These milestones have no date, and got their tasks' last deadline: ${quoteAll(borrowed)}.`,
    );
  if (undated.length)
    problems.addForFile(
      `These milestones have no date, and are named in their tasks' descriptions instead: ${quoteAll(undated)}.`,
    );
  return milestones;
}
