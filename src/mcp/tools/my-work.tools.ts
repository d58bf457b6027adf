import { z } from 'zod';
import { graphql, type ResultOf } from '../../../rest-facade/graphql';
import { invalid } from '../../platform/errors';
import { firstOf, stillThere } from '../answers';
import { summariseAll, TaskSummary } from '../task-summary';
import { defineTool, reference } from '../tool';
import { openWorkspaces, type Workspace } from '../workspace';

const MAX_EVENTS = 100;

const Tasks = graphql(
  `
    fragment McpMyTasks on TaskConnection {
      totalCount
      nodes {
        ...McpTask
      }
    }
  `,
  [TaskSummary],
);

const MyWork = graphql(
  `
    query McpMyWork(
      $guildId: ID!
      $from: DateOrDateTime!
      $to: DateOrDateTime!
      $overdue: TaskFilter
      $due: TaskFilter
      $others: TaskFilter
    ) {
      guild(id: $guildId) {
        overdue: tasks(filter: $overdue, orderBy: DEADLINE, first: 25) {
          ...McpMyTasks
        }
        due: tasks(filter: $due, orderBy: DEADLINE, first: 50) {
          ...McpMyTasks
        }
        others: tasks(filter: $others, orderBy: PRIORITY, direction: DESC, first: 15) {
          ...McpMyTasks
        }
        agenda(start: $from, end: $to) {
          isFromTask
          title
          start
          end
          startDate
          endDate
          location
          declinedIds
        }
        notifications(first: 1) {
          unreadCount
        }
      }
    }
  `,
  [Tasks],
);

const dayOf = (time: Workspace['now']) => time.toFormat('yyyy-MM-dd');

/** From today, unless told otherwise, to the end of that week as the workspace counts weeks. */
function periodOf({ now, guild }: Workspace, given: { from?: string; to?: string }) {
  const at = (date: string) => {
    const [year, month, day] = date.split('-').map(Number);
    return now.set({ year, month, day });
  };
  const from = given.from ?? dayOf(now);
  let next = at(given.to ?? from).plus({ days: 1 });
  while (!given.to && next.toFormat('cccc').toUpperCase() !== guild.weekStartDay)
    next = next.plus({ days: 1 });
  const to = dayOf(next.minus({ days: 1 }));
  if (to < from) throw invalid('to', `cannot be before ${from}. Give \`from\` as well`);
  return { from, to, dayAfter: dayOf(next) };
}

function sectionOf(workspace: Workspace, { totalCount, nodes }: ResultOf<typeof Tasks>) {
  const note = `These are the first ${nodes.length}. For all, call list_tasks with the assignee "me".`;
  return {
    total: totalCount,
    tasks: summariseAll(workspace, nodes),
    note: totalCount > nodes.length ? note : null,
  };
}

async function workIn(workspace: Workspace, given: { from?: string; to?: string }) {
  const { from, to, dayAfter } = periodOf(workspace, given);
  const mine = { assignedToMe: true, statuses: ['TODO' as const, 'IN_PROGRESS' as const] };
  const inPeriod = { dueFrom: from, dueBefore: dayAfter };
  const { guild } = await workspace.session.execute(MyWork, {
    guildId: workspace.id,
    from,
    to,
    overdue: { ...mine, overdue: true },
    due: { ...mine, overdue: false, ...inPeriod },
    others: { ...mine, overdue: false, not: inPeriod },
  });
  const { overdue, due, others, agenda, notifications } = stillThere(guild);
  const attended = agenda.filter(
    ({ isFromTask, declinedIds }) => !isFromTask && !declinedIds.includes(workspace.guild.me.id),
  );
  const events = firstOf(attended, MAX_EVENTS, 'Ask for fewer days.');
  return {
    workspace: workspace.name,
    today: workspace.now.toFormat('cccc yyyy-MM-dd'),
    timezone: workspace.zone,
    from,
    to,
    overdue: sectionOf(workspace, overdue),
    due: sectionOf(workspace, due),
    other_open_tasks: sectionOf(workspace, others),
    events: events.items.map(({ title, location, ...event }) => ({
      title,
      start: event.startDate ?? workspace.local(event.start),
      end: event.endDate ?? workspace.local(event.end),
      location,
    })),
    events_note: events.note,
    unread_notifications: notifications.unreadCount,
  };
}

export const myWork = defineTool({
  name: 'my_work',
  title: 'What is mine',
  description:
    "What the user has on for the rest of this week, or for other days: their overdue tasks, those that fall due, their other open tasks, and their calendar's events.",
  effect: 'reads',
  input: {
    from: z.iso.date().optional().describe('The first day. Today if left out.'),
    to: z.iso.date().optional().describe("The last day. The end of the first day's week if left out."),
    workspace: reference.optional().describe("Its name or id. All of the user's if it is left out."),
  },
  names: { start: 'from', end: 'to', dueFrom: 'from', dueBefore: 'to' },
  async run(input, session) {
    const workspaces = [];
    for (const workspace of await openWorkspaces(session, input.workspace))
      workspaces.push(await workIn(workspace, input));
    return { workspaces };
  },
});
