export { ClosedError, type FieldProblem, RefusedError, TextConflictError, UnreachableError } from './errors';
export { mergeText } from './merge-text';
export type { Unsaved } from './outbox';
export { byPosition } from './records';
export type {
  CalendarEvent,
  Column,
  Coworker,
  Document,
  Guild,
  Kind,
  Label,
  Member,
  Milestone,
  Permission,
  Project,
  Role,
  Task,
  Team,
  Topic,
} from './records';
export type { Operation } from './request';
export type { WriteStorage } from './stored-writes';
export type { Change } from './stream';
export { type Comment, openWorkspace, type Status, type Workspace, type WorkspaceOptions } from './workspace';
export {
  type DocumentUpdate,
  isDraft,
  type TaskCreate,
  type TaskMove,
  type TaskUpdate,
  type Write,
} from './writes';
