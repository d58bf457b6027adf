import type { Records } from '../records';

// An import is a list of steps, each small enough for one transaction.

/** A record may come in several parts, of which the first makes it. A part states only its own fields. */
export type Part<R> = Partial<R> & { id: string; where: string; isFollowUp?: true };

export type PlannedComment = Omit<Records['comments'], 'taskId'>;

export interface Parts {
  labels: Part<Records['labels']>;
  projects: Part<Records['projects']>;
  milestones: Part<Records['milestones']>;
  /** Its people and roles are the guild's own. */
  tasks: Part<Records['tasks']> & { comments?: PlannedComment[] };
  topics: Part<Records['topics']>;
  documents: Part<Records['documents']>;
  tickets: Part<Records['tickets']>;
  folders: Part<Records['folders']>;
  /** `key` is where its bytes wait in the store, and `head` holds the first of them in Base64. */
  files: Part<Records['files']> & { key: string; head: string; isLost?: boolean };
}

export type WrittenKind = keyof Parts;

/** Puts tasks at the top of their column, in this order. */
export interface Ordering {
  kind: 'order';
  taskIds: string[];
}

export type Work = { [K in WrittenKind]: { kind: K; parts: Parts[K][] } }[WrittenKind] | Ordering;

/** What the source's project is called in a file that has only one. */
export const THE_BOARD = 'board';
