import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { computed, describeAs, reshape } from '../reshape';
import { Attachment } from './file';
import { snakeCase } from './names';
import { id, taskPriority, taskStatus } from './types';

/** Where a task's properties, as its history and its errors name them, are not the same in snake case. */
export const TASK_NAMES: Record<string, string> = {
  watcherIds: 'watchers_user_ids',
  dependencyIds: 'dependencies',
};

const ENUMS: Record<string, (name: string) => unknown> = {
  status: taskStatus.of,
  priority: taskPriority.of,
  scanStatus: (name) => name.toLowerCase(),
};

const HistoryFields = graphql(`
  fragment HistoryFields on HistoryEntry {
    type
    date: at
    author_id: actorId
    changes: fields {
      field
      from
      to
      withheld
    }
  }
`);

function toChange({ field, from, to, withheld }: ResultOf<typeof HistoryFields>['changes'][number]) {
  const spell = (value: unknown) => (typeof value === 'string' ? (ENUMS[field]?.(value) ?? value) : value);
  return [
    TASK_NAMES[field] ?? snakeCase(field),
    withheld ? { changed: true } : { from: spell(from), to: spell(to) },
  ] as const;
}

const fieldChange = z.object({
  from: z.unknown().optional(),
  to: z.unknown().optional(),
  changed: z.boolean().optional().describe('Stands in for values that are long or not for everyone to see.'),
});

reshape(HistoryFields, {
  changes: computed(z.record(z.string(), fieldChange).optional(), ({ changes }) =>
    changes.length > 0 ? Object.fromEntries(changes.map(toChange)) : null,
  ),
});

const CommentFields = graphql(`
  fragment CommentFields on Comment {
    id
    text
    date: createdAt
    authorId
    authorName
    editedAt
    is_ai: byAi
    isImported
  }
`);

/** Left out unless it is true. */
const mark = z.boolean().optional();

reshape(CommentFields, {
  is_ai: computed(mark, (comment) => comment.is_ai || null),
  is_imported: computed(mark, (comment) => comment.isImported || null),
});

/** A field that is selected here, and that the task's inputs have, is also taken in a request's body. */
const TaskFields = graphql(
  `
    fragment TaskFields on Task {
      id
      number
      version
      externalId
      url
      projectId
      columnId
      status
      text
      description
      priority
      effort
      startDate
      deadline
      repeatDaysInterval
      repeatAtDayOfMonth
      repeatEndDate
      milestoneId
      parentId
      assignedUserIds
      assignedRoleIds
      watchers_user_ids: watcherIds
      labelIds
      dependencies: blockedBy {
        id
      }
      subtasks {
        id
        text
        done
      }
      commentCount
      history(last: 100) {
        nodes {
          ...HistoryFields
        }
      }
      attachments {
        ...Attachment
      }
      inBin
      deleteAt
      creatorId
      creatorName
      creatorIsImported
      creation_date: createdAt
      startedAt
      completedAt
      updatedAt
    }
  `,
  [HistoryFields, Attachment],
);

reshape(TaskFields, {
  dependencies: computed(z.array(id), (task) => task.dependencies.map(({ id }) => id)),
  creator_is_imported: computed(mark, (task) => task.creatorIsImported || null),
});

export const Task = graphql(
  `
    fragment Task on Task {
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

describeAs(ListedTask, Task);
