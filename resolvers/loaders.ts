import { membersByIds } from '../src/domain/people/members/read-members';
import { commentsByIds } from '../src/domain/work/comments/comments';
import { labelsByIds } from '../src/domain/work/labels/labels';
import { tasksByIds } from '../src/domain/work/tasks/read-tasks';
import { byId } from './loader';

// The loaders that several areas share.

export const labels = byId(labelsByIds);
export const members = byId(membersByIds);
export const tasks = byId(tasksByIds);
export const comments = byId(commentsByIds);
