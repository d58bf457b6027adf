import { graphql, type ResultOf } from '../../rest-facade/graphql';
import { unlessEmpty } from './answers';
import type { Workspace } from './workspace';

export const TaskSummary = graphql(`
  fragment McpTask on Task {
    number
    text
    status
    priority
    deadline
    effort
    inBin
    url
    commentCount
    assignedRoleIds
    project {
      name
    }
    column {
      name
    }
    assignees {
      name
    }
    labels {
      name
    }
    milestone {
      name
    }
  }
`);

/** A task as lists show it: with names, and without its description. */
export async function summarise(workspace: Workspace, task: ResultOf<typeof TaskSummary>) {
  const roles = task.assignedRoleIds.length > 0 ? (await workspace.directory.groups()).roles : [];
  return {
    task: `#${task.number}`,
    text: task.text,
    project: task.project.name,
    column: task.column.name,
    status: task.status,
    priority: task.priority,
    deadline: workspace.local(task.deadline),
    effort: task.effort,
    assignees: unlessEmpty(task.assignees.map(({ name }) => name)),
    assigned_roles: unlessEmpty(
      roles.filter(({ id }) => task.assignedRoleIds.includes(id)).map(({ name }) => name),
    ),
    labels: unlessEmpty(task.labels.map(({ name }) => name)),
    milestone: task.milestone?.name,
    comment_count: task.commentCount || null,
    in_bin: task.inBin || null,
    url: task.url,
  };
}

export const summariseAll = (workspace: Workspace, tasks: ResultOf<typeof TaskSummary>[]) =>
  Promise.all(tasks.map((task) => summarise(workspace, task)));
