import type { Workspace } from '../../client';
import type { graphql } from '../../client/graphql';
import { type Filter, ME, NO_FILTER, NOBODY } from '../board/filter';

// Between the toolbar's filter and the API's, in which lists are read and views are saved.

export type TaskFilter = ReturnType<typeof graphql.scalar<'TaskFilter'>>;

/** `others` are conditions that the toolbar has no control for. */
export function toTaskFilter(filter: Filter, { roles }: Workspace, others: TaskFilter[] = []): TaskFilter {
  const { text, statuses, priorities, labels, projects, milestones, assignees, overdue } = filter;
  const people = assignees.filter((id) => id !== ME && id !== NOBODY && !roles.has(id));
  const anyAssignee: (TaskFilter | false)[] = [
    assignees.includes(ME) && { assignedToMe: true },
    assignees.includes(NOBODY) && { unassigned: true },
    people.length > 0 && { assignedUserIds: people },
    ...assignees.map((id) => roles.has(id) && { assignedRoleId: id }),
  ];
  const conditions: (TaskFilter | false)[] = [
    statuses.length > 0 && { statuses },
    priorities.length > 0 && { priorities },
    labels.length > 0 && { labelIds: labels },
    projects.length > 0 && { projectIds: projects },
    milestones.length > 0 && { or: milestones.map((milestoneId) => ({ milestoneId })) },
    assignees.length > 0 && { or: anyAssignee.filter((each) => each !== false) },
    overdue && { overdue },
    text.trim() !== '' && { text },
  ];
  const and = [...conditions.filter((each) => each !== false), ...others];
  return and.length > 0 ? { and } : {};
}

/** The conditions that must all hold, each with one field. */
const conditionsIn = ({ and, ...own }: TaskFilter): TaskFilter[] => [
  ...Object.entries(own).map(([field, value]) => ({ [field]: value })),
  ...(and ?? []).flatMap(conditionsIn),
];

type Setting = [key: keyof Filter, value: string | boolean | string[]];

/** The control that says the same as one condition, if there is one. */
function settingFor(condition: TaskFilter): Setting | undefined {
  const { text, overdue, statuses, priorities, projectIds, labelId, labelIds, milestoneId, or } = condition;
  const assignee = condition.assignedUserId ?? condition.assignedRoleId;
  if (text) return ['text', text];
  if (overdue) return ['overdue', true];
  // An empty list keeps no task, whereas a control with nothing ticked keeps all.
  if (statuses?.length) return ['statuses', statuses];
  if (priorities?.length) return ['priorities', priorities];
  if (projectIds?.length && !projectIds.includes('default')) return ['projects', projectIds];
  if (labelIds?.length) return ['labels', labelIds];
  if (labelId) return ['labels', [labelId]];
  if (milestoneId) return ['milestones', [milestoneId]];
  if (assignee) return ['assignees', [assignee]];
  if (condition.assignedUserIds?.length) return ['assignees', condition.assignedUserIds];
  if (condition.assignedToMe) return ['assignees', [ME]];
  if (condition.unassigned) return ['assignees', [NOBODY]];

  const choices = (or ?? []).map((each) => (Object.keys(each).length === 1 ? settingFor(each) : undefined));
  const key = choices[0]?.[0];
  const isOneList = choices.every((choice) => choice?.[0] === key && Array.isArray(choice?.[1]));
  return key && isOneList ? [key, choices.flatMap((choice) => choice?.[1] as string[])] : undefined;
}

/** A view that a program has saved may hold any conditions. Those that no control can show come back as `others`. */
export function fromTaskFilter(saved: TaskFilter): { filter: Filter; others: TaskFilter[] } {
  const settings = new Map<Setting[0], Setting[1]>();
  const others: TaskFilter[] = [];
  for (const condition of conditionsIn(saved)) {
    const setting = settingFor(condition);
    if (setting && !settings.has(setting[0])) settings.set(...setting);
    else others.push(condition);
  }
  return { filter: { ...NO_FILTER, ...Object.fromEntries(settings) }, others };
}
