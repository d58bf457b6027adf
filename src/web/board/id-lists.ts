import type { TaskUpdate } from '../../client';

const INPUTS = {
  assignedUserIds: ['addAssignedUserIds', 'removeAssignedUserIds'],
  assignedRoleIds: ['addAssignedRoleIds', 'removeAssignedRoleIds'],
  labelIds: ['addLabelIds', 'removeLabelIds'],
  watcherIds: ['addWatcherIds', 'removeWatcherIds'],
} as const;

export type IdList = keyof typeof INPUTS;

/** Adds or removes one id rather than sending the list, so that two people's edits both count. */
export function toggling(list: IdList, id: string, isChosen: boolean): TaskUpdate {
  const [add, remove] = INPUTS[list];
  return { [isChosen ? add : remove]: [id] };
}
