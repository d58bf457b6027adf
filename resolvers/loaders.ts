import { labelsByIds } from '../src/domain/labels/labels';
import { membersByIds } from '../src/domain/members/read-members';
import { tasksByIds } from '../src/domain/tasks/read-tasks';
import { byId } from './loader';

// The loaders that several areas share.

export const labels = byId(labelsByIds);
export const members = byId(membersByIds);
export const tasks = byId(tasksByIds);
