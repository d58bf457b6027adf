import { z } from 'zod';
import { graphql } from '../graphql';
import { computed, reshape } from '../reshape';
import { nextCursor, nextCursorOf } from './paging';
import { ListedTask } from './task';
import { id } from './types';

export const TaskPageFields = graphql(
  `
    fragment TaskPageFields on TaskConnection {
      tasks: nodes {
        ...ListedTask
      }
      has_more: pageInfo {
        hasNextPage
        endCursor
      }
    }
  `,
  [ListedTask],
);

reshape(TaskPageFields, {
  task_ids: computed(z.array(id), (page) => page.tasks.map((task) => task.id)),
  has_more: computed(
    z.boolean().describe('Continue with `after_cursor`.'),
    (page) => page.has_more.hasNextPage,
  ),
  next_cursor: computed(nextCursor, (page) => nextCursorOf(page.has_more)),
});

export const TASK_FILTERS =
  `and or not ids projectIds columnId statuses priorities labelIds milestoneId hasMilestone parentId blocked
  text assignedToMe assignedUserIds assignedRoleId unassigned watcherId creatorId overdue dueFrom dueBefore createdFrom
  createdBefore updatedFrom updatedBefore completedFrom completedBefore`.split(/\s+/);

/** How a query string spells a list across projects. */
export const taskListQuery = {
  repeats: true,
  names: { direction: 'order' },
  aliases: {
    ids: ['id', 'ids'],
    projectIds: ['project_id', 'project_ids'],
    statuses: ['status', 'statuses'],
    priorities: ['priority', 'priorities'],
    labelIds: ['label_id', 'label_ids'],
    assignedUserIds: ['assigned_user_id', 'assigned_user_ids'],
    text: ['q', 'text'],
  },
};
