import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql, type ResultOf } from '../graphql';
import type { Answer } from '../route';
import { clearable, dateOrTime, id, ids, instant, numbered, taskStatus } from './fields';
import { attachment, AttachmentFields, scanStatus, toFile } from './file';
import { snakeCase } from './names';

const priority = numbered(['LOW', 'NORMAL', 'HIGH', 'URGENT']);

export const TASK_NAMES = { watcherIds: 'watchers_user_ids', dependencyIds: 'dependencies' } as const;

const subtaskBody = z.union(
  [
    z.string().transform((text) => ({ text })),
    z.object({ id: id.nullish(), text: z.string(), done: z.boolean().nullish() }),
  ],
  { error: 'must be a string or {text, done}' },
);

export const taskBody = z.object({
  text: z.string(),
  description: clearable(z.string()),
  status: clearable(taskStatus.in),
  column_id: clearable(id).describe('Sets the status too.'),
  priority: clearable(priority.in),
  effort: clearable(z.number()).describe('Stored as sent.'),
  deadline: clearable(dateOrTime),
  repeat_days_interval: clearable(z.int32()),
  repeat_at_day_of_month: clearable(z.int32()),
  repeat_end_date: clearable(dateOrTime),
  subtasks: clearable(listOf(subtaskBody, 500)),
  milestone_id: clearable(id),
  assigned_user_ids: clearable(ids()),
  assigned_role_ids: clearable(ids()),
  watchers_user_ids: clearable(ids()),
  label_ids: clearable(ids()),
  dependencies: clearable(ids()),
});

/** A task always has a status, a column and a priority, so an update cannot clear those. */
export const taskPatch = taskBody.partial({ text: true }).extend({
  status: taskStatus.in.optional(),
  column_id: id.optional().describe('Sets the status too.'),
  priority: priority.in.optional(),
  project_id: id.optional(),
  in_bin: z.boolean().optional(),
  expected_version: clearable(z.int32()).describe('Answers 409 unless the task is at this version.'),
});

const fieldChange = z.object({
  from: z.unknown().optional(),
  to: z.unknown().optional(),
  changed: z.boolean().optional().describe('Stands in for values that are long or not for everyone to see.'),
});

const historyEntry = z.object({
  type: z.string(),
  date: instant,
  author_id: id.optional(),
  changes: z.record(z.string(), fieldChange).optional(),
});

const comment = z.object({
  id,
  text: z.string(),
  date: instant,
  author_id: id,
  edited_at: instant.optional(),
  is_ai: z.boolean().optional().describe('True if a coworker wrote it.'),
});

export const task = z
  .object({
    id,
    number: z.int(),
    version: z.int(),
    project_id: id,
    column_id: id,
    status: taskStatus.out,
    text: z.string(),
    description: z.string().optional(),
    priority: priority.out,
    effort: z.number().optional(),
    deadline: dateOrTime.optional(),
    repeat_days_interval: z.int().optional(),
    repeat_at_day_of_month: z.int().optional(),
    repeat_end_date: dateOrTime.optional(),
    milestone_id: id.optional(),
    assigned_user_ids: z.array(id),
    assigned_role_ids: z.array(id),
    watchers_user_ids: z.array(id),
    label_ids: z.array(id),
    dependencies: z.array(id),
    subtasks: z.array(z.object({ id, text: z.string(), done: z.boolean() })),
    comment_count: z.int(),
    comments: z.array(comment).describe('Oldest first. In a list of tasks, the newest 100.'),
    history: z.array(historyEntry).describe('The newest 100 entries, oldest first.'),
    attachments: z.array(attachment),
    in_bin: z.boolean(),
    delete_at: instant.optional(),
    creator_id: id,
    creation_date: instant,
    updated_at: instant,
  })
  .meta({ id: 'Task' });

const TaskFields = graphql(
  `
    fragment TaskFields on Task {
      id
      number
      version
      project_id: projectId
      column_id: columnId
      status
      text
      description
      priority
      effort
      deadline
      repeat_days_interval: repeatDaysInterval
      repeat_at_day_of_month: repeatAtDayOfMonth
      repeat_end_date: repeatEndDate
      milestone_id: milestoneId
      assigned_user_ids: assignedUserIds
      assigned_role_ids: assignedRoleIds
      watchers_user_ids: watcherIds
      label_ids: labelIds
      dependencies: blockedBy {
        id
      }
      subtasks {
        id
        text
        done
      }
      comment_count: commentCount
      history(last: 100) {
        nodes {
          type
          date: at
          author_id: actorId
          fields {
            field
            from
            to
            withheld
          }
        }
      }
      attachments {
        ...AttachmentFields
      }
      in_bin: inBin
      delete_at: deleteAt
      creator_id: creatorId
      creation_date: createdAt
      updated_at: updatedAt
    }
  `,
  [AttachmentFields],
);

const CommentFields = graphql(`
  fragment CommentFields on Comment {
    id
    text
    date: createdAt
    author_id: authorId
    edited_at: editedAt
    is_ai: byAi
  }
`);

export const WholeTask = graphql(
  `
    fragment WholeTask on Task {
      ...TaskFields
      comments(last: 2000) {
        nodes {
          ...CommentFields
        }
      }
    }
  `,
  [TaskFields, CommentFields],
);

export const ListedTask = graphql(
  `
    fragment ListedTask on Task {
      ...TaskFields
      comments(last: 100) {
        nodes {
          ...CommentFields
        }
      }
    }
  `,
  [TaskFields, CommentFields],
);

type TaskNode = ResultOf<typeof WholeTask>;
type HistoryNode = TaskNode['history']['nodes'][number];

const REST_NAMES: Record<string, string> = TASK_NAMES;
const ENUMS: Record<string, { of: (name: never) => unknown }> = { status: taskStatus, priority, scanStatus };

function toChange({ field, from, to, withheld }: HistoryNode['fields'][number]) {
  const spell = (value: unknown) => ENUMS[field]?.of(value as never) ?? value;
  return [
    REST_NAMES[field] ?? snakeCase(field),
    withheld ? { changed: true } : { from: spell(from), to: spell(to) },
  ] as const;
}

const toHistoryEntry = ({ type, date, author_id, fields }: HistoryNode) => ({
  type,
  date,
  author_id,
  changes: fields.length > 0 ? Object.fromEntries(fields.map(toChange)) : undefined,
});

export const toTask = (node: TaskNode): Answer<z.output<typeof task>> => ({
  ...node,
  status: taskStatus.of(node.status),
  priority: priority.of(node.priority),
  dependencies: node.dependencies.map((blocker) => blocker.id),
  comments: node.comments.nodes.map((item) => ({ ...item, is_ai: item.is_ai || undefined })),
  attachments: node.attachments.map(toFile),
  history: node.history.nodes.map(toHistoryEntry),
});
