import type { BoardRef } from './sync/load-board';

export const boardHref = ({ guildId, projectId }: BoardRef, taskId?: string) =>
  `/?${new URLSearchParams({ guild: guildId, project: projectId, ...(taskId && { task: taskId }) })}`;
