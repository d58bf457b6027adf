import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { extentOf, stillThere } from '../answers';
import { PRIORITY, STATUS } from '../task-fields';
import { summariseAll, TaskSummary } from '../task-summary';
import { defineTool, paging, reference, references, workspace } from '../tool';
import { openWorkspace, type Workspace } from '../workspace';

const ListTasks = graphql(
  `
    query McpListTasks(
      $guildId: ID!
      $filter: TaskFilter
      $bin: BinFilter
      $orderBy: TaskOrder
      $direction: Direction
      $first: Int
      $after: String
    ) {
      guild(id: $guildId) {
        tasks(
          filter: $filter
          bin: $bin
          orderBy: $orderBy
          direction: $direction
          first: $first
          after: $after
        ) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            ...McpTask
          }
        }
      }
    }
  `,
  [TaskSummary],
);

const time = z.string().optional();

async function assignedTo(workspace: Workspace, given: string | undefined) {
  if (!given) return {};
  if (/^nobody$/i.test(given)) return { unassigned: true };
  const { id, detail } = await workspace.assignee('assignee', given);
  if (detail === 'role') return { assignedRoleId: id };
  return id === workspace.guild.me.id ? { assignedToMe: true } : { assignedUserId: id };
}

export const listTasks = defineTool({
  name: 'list_tasks',
  title: 'List tasks',
  description:
    'Lists the tasks that meet every condition given, with their total. Finished tasks are left out unless `statuses` or `completed_from` asks for them. Descriptions are not shown: use `fetch`.',
  effect: 'reads',
  input: {
    assignee: reference
      .optional()
      .describe('A member, a role, "nobody", or "me", which includes the user\'s roles.'),
    project: reference.optional(),
    statuses: z.array(STATUS).min(1).optional(),
    priorities: z.array(PRIORITY).min(1).optional(),
    labels: references.min(1).optional().describe('Any of these.'),
    milestone: reference.optional(),
    creator: reference.optional(),
    text: reference.optional().describe('Words in its title, description or checklist.'),
    overdue: z.boolean().optional(),
    blocked: z.boolean().optional().describe('Whether it waits for an unfinished task.'),
    due_from: time.describe('A date or a time, included.'),
    due_before: time.describe('A date or a time, not included.'),
    updated_from: time,
    completed_from: time,
    in_bin: z.boolean().optional().describe('Lists the bin instead.'),
    order_by: z
      .enum(['DEADLINE', 'PRIORITY', 'BOARD', 'CREATED', 'UPDATED', 'COMPLETED'])
      .default('DEADLINE')
      .describe('The soonest, most pressing or newest come first.'),
    workspace,
    ...paging,
  },
  async run(input, session) {
    const workspace = await openWorkspace(session, input.workspace);
    const { priorities, text, overdue, blocked, order_by: orderBy } = input;
    const projectId = input.project && (await workspace.project(input.project)).id;
    const statuses =
      input.statuses ??
      (input.completed_from || input.in_bin ? undefined : ['TODO' as const, 'IN_PROGRESS' as const]);
    const filter = {
      statuses,
      priorities,
      text,
      overdue,
      blocked,
      ...(await assignedTo(workspace, input.assignee)),
      projectIds: projectId ? [projectId] : undefined,
      labelIds: await workspace.labelIds('labels', input.labels),
      milestoneId: input.milestone && (await workspace.inProject('milestone', input.milestone, projectId)).id,
      creatorId: input.creator && (await workspace.member('creator', input.creator)).id,
      dueFrom: input.due_from,
      dueBefore: input.due_before,
      updatedFrom: input.updated_from,
      completedFrom: input.completed_from,
    };
    const { guild } = await session.execute(ListTasks, {
      guildId: workspace.id,
      filter,
      bin: input.in_bin ? 'ONLY' : 'EXCLUDE',
      orderBy,
      direction: ['DEADLINE', 'BOARD'].includes(orderBy) ? 'ASC' : 'DESC',
      first: input.limit,
      after: input.cursor,
    });
    const { tasks } = stillThere(guild);
    return { tasks: summariseAll(workspace, tasks.nodes), statuses, ...extentOf(tasks) };
  },
});
