import { z } from 'zod';
import { findIn } from './find-record';
import { pick } from './names';
import { reference, references, taskReference } from './tool';
import type { Workspace } from './workspace';

export const STATUS = z.enum(['TODO', 'IN_PROGRESS', 'DONE']);
export const PRIORITY = z.enum(['LOW', 'NORMAL', 'HIGH', 'URGENT']);

const dateOrTime = z.string().nullish().describe('2027-03-04 or 2027-03-04T15:30.');

/** What a new and a changed task have in common. Their limits are the schema's to enforce. */
export const taskFields = {
  description: z.string().nullish().describe('Markdown.'),
  project: reference.optional(),
  assignees: references.optional().describe('All of them: members or roles by name, or "me".'),
  status: STATUS.optional(),
  column: reference.optional().describe("A column of the project's board, instead of `status`."),
  priority: PRIORITY.optional(),
  deadline: dateOrTime,
  start_date: dateOrTime,
  effort: z.number().nullish().describe('An estimate.'),
  labels: references.optional().describe('All of them. They must exist.'),
  milestone: reference.nullish(),
  parent: taskReference.nullish().describe('The task that it is part of.'),
  blocked_by: z.array(taskReference).max(50).optional().describe('All tasks that it waits for.'),
  checklist: z
    .array(z.strictObject({ text: z.string(), done: z.boolean().optional() }))
    .optional()
    .describe('The whole checklist.'),
};

/** The tools' names for the fields of the schema's inputs. */
export const TASK_NAMES = {
  projectId: 'project',
  columnId: 'column',
  assignedUserIds: 'assignees',
  assignedRoleIds: 'assignees',
  addAssignedUserIds: 'add_assignees',
  addAssignedRoleIds: 'add_assignees',
  labelIds: 'labels',
  addLabelIds: 'add_labels',
  milestoneId: 'milestone',
  parentId: 'parent',
  dependencyIds: 'blocked_by',
  subtasks: 'checklist',
  expectedVersion: 'version',
};

export async function assigneeIds(workspace: Workspace, field: string, given: string[] | undefined) {
  if (!given) return {};
  const found = await workspace.each(field, given, (name) => workspace.assignee(field, name));
  const ids = (areRoles: boolean) =>
    found.filter(({ detail }) => (detail === 'role') === areRoles).map(({ id }) => id);
  return { users: ids(false), roles: ids(true) };
}

const taskIds = (workspace: Workspace, field: string, given: (string | number)[]) =>
  workspace.each(
    field,
    given,
    async (task) => (await findIn([workspace], task, { field, kinds: ['task'] })).id,
  );

async function columnId({ directory }: Workspace, projectId: string, given: string): Promise<string> {
  const project = (await directory.projects()).find(({ id }) => id === projectId);
  return pick('column', given, project?.columns ?? []).id;
}

/** Turns names into the ids that the schema takes, for a task that is to be in the project. */
export async function toTaskInput(
  workspace: Workspace,
  projectId: string,
  fields: z.output<z.ZodObject<typeof taskFields>>,
) {
  const { description, status, priority, deadline, effort, column, milestone, parent } = fields;
  const { users, roles } = await assigneeIds(workspace, 'assignees', fields.assignees);
  return {
    description,
    status,
    priority,
    deadline,
    effort,
    startDate: fields.start_date,
    subtasks: fields.checklist,
    assignedUserIds: users,
    assignedRoleIds: roles,
    columnId: column && (await columnId(workspace, projectId, column)),
    labelIds: await workspace.labelIds('labels', fields.labels),
    milestoneId: milestone && (await workspace.inProject('milestone', milestone, projectId)).id,
    parentId: parent == null ? parent : (await taskIds(workspace, 'parent', [parent]))[0],
    dependencyIds: fields.blocked_by && (await taskIds(workspace, 'blocked_by', fields.blocked_by)),
  };
}
