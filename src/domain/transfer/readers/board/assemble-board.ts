import { MAX_IDS } from '../../../../../schema/rules';
import { MAX_EXTERNAL_ID } from '../../../../../schema/task-inputs';
import { invalid } from '../../../../platform/errors';
import type { ImportedBoard, ImportedLabel, ImportedPerson, ImportedTask, ImportMapping } from '../../model';
import { identityOf } from '../values/words';
import { BoardColumns } from './columns';
import { type DraftBoard, requireFewEnough } from './draft';
import { TextFitter } from './fit-text';
import { withKeys } from './keys';
import { resolveLinks } from './links';
import { gatherMilestones } from './milestones';
import type { Problems } from './problems';

/** Labels or people, each once, under the first of its spellings. */
class Register<T extends { name: string }> {
  readonly known = new Map<string, T>();

  constructor(private readonly noun: string) {}

  namesOf(items: T[], fit: TextFitter): string[] {
    const names = fit.first(items, MAX_IDS, this.noun).flatMap((item) => {
      const name = fit.name(item.name, `The name of one ${this.noun}`);
      if (name && !this.known.has(identityOf(name))) this.known.set(identityOf(name), { ...item, name });
      return this.known.get(identityOf(name))?.name ?? [];
    });
    return [...new Set(names)];
  }
}

/** Turns what a format's reader found into a board that the commands accept. */
export function assembleBoard(draft: DraftBoard, mapping: ImportMapping, problems: Problems): ImportedBoard {
  const drafts = withKeys(draft.tasks, problems);
  requireFewEnough(drafts.length);
  if (drafts.length === 0) {
    const cause = problems.list().at(-1);
    throw invalid('file', `holds no tasks${cause ? ` (${cause.where}: ${cause.message.slice(0, -1)})` : ''}`);
  }

  const columns = new BoardColumns(draft.columns, mapping.statuses, problems);
  const columnOf = columns.place(drafts);
  const milestoneOf = gatherMilestones(drafts, problems);
  const { parents, blockers } = resolveLinks(drafts, problems);
  const labels = new Register<ImportedLabel>('label');
  const people = new Register<ImportedPerson>('assignee');
  const fitForFile = new TextFitter('file', problems);
  for (const label of draft.labels ?? []) labels.namesOf([label], fitForFile);

  const tasks = drafts.map((task): ImportedTask => {
    const fit = new TextFitter(task.where, problems);
    return {
      key: task.key,
      externalId: fit.name(task.externalId ?? '', 'Its key', MAX_EXTERNAL_ID) || null,
      where: task.where,
      ...fit.titleAndDescription(task),
      column: columnOf.get(task) ?? '',
      priority: task.priority,
      effort: task.effort,
      startDate: task.startDate,
      deadline: task.deadline,
      createdAt: task.createdAt,
      updatedAt: task.updatedAt,
      startedAt: task.startedAt,
      completedAt: task.completedAt,
      creatorName: fit.name(task.creatorName ?? '', "Its creator's name") || null,
      assignees: people.namesOf(task.assignees, fit),
      labels: labels.namesOf(task.labels, fit),
      milestone: milestoneOf.get(task)?.name ?? null,
      subtasks: fit.subtasks(task.subtasks),
      parentKey: parents.get(task)?.key ?? null,
      blockerKeys: Array.from(blockers.get(task) ?? [], ({ key }) => key),
      comments: fit.comments(task.comments),
    };
  });
  return {
    name: fitForFile.name(draft.name ?? '', "The board's name") || null,
    columns: columns.list(),
    labels: [...labels.known.values()],
    milestones: [...new Set(milestoneOf.values())],
    people: [...people.known.values()],
    tasks,
  };
}
