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
