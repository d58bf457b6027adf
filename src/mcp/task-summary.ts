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
    project {
      name
    }
    column {
      name
    }
    assignees {
      __typename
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
export function summarise(workspace: Workspace, task: ResultOf<typeof TaskSummary>) {
  const assigned = (areRoles: boolean) =>
    unlessEmpty(
      task.assignees.filter(({ __typename }) => (__typename === 'Role') === areRoles).map(({ name }) => name),
    );
  return {
    task: `#${task.number}`,
    text: task.text,
    project: task.project.name,
    column: task.column.name,
    status: task.status,
    priority: task.priority,
    deadline: workspace.local(task.deadline),
    effort: task.effort,
    assignees: assigned(false),
    assigned_roles: assigned(true),
    labels: unlessEmpty(task.labels.map(({ name }) => name)),
    milestone: task.milestone?.name,
    comment_count: task.commentCount || null,
    in_bin: task.inBin || null,
    url: task.url,
  };
}

export const summariseAll = (workspace: Workspace, tasks: ResultOf<typeof TaskSummary>[]) =>
  tasks.map((task) => summarise(workspace, task));
