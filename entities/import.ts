import { Entity, Index } from '@mikro-orm/core';
import { Flag, type Instant, Integer, Json, SqlIndex, Text, Timestamp, Uuid } from './columns';
import { GuildOwned, GuildRecord } from './guild-record';
import { Project } from './project';
import { References } from './references';
import type { Visibility } from './visibility';

export const IMPORT_STATES = ['QUEUED', 'RUNNING', 'DONE', 'FAILED', 'UNDOING', 'UNDONE'] as const;
export type ImportState = (typeof IMPORT_STATES)[number];

/** What a file holds. */
export type ImportCounts = Record<
  | 'projects'
  | 'columns'
  | 'labels'
  | 'milestones'
  | 'tasks'
  | 'subtasks'
  | 'parents'
  | 'blockers'
  | 'comments'
  | 'documents'
  | 'tickets'
  | 'files',
  number
>;

/** One file's way into a guild. Only those who manage projects see it, which no audience says: see `read-imports.ts`. */
@Entity({ tableName: 'imports' })
@SqlIndex('imports_expiry_index', 'imports (expires_at) where expires_at is not null')
export class Import extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  /** Null while its steps are being stored. Nobody sees it then. */
  @Text({ nullable: true }) state: ImportState | null = null;
  /** The file's. */
  @Text() name!: string;
  @Text() format!: string;
  @Flag() dryRun!: boolean;
  /** It may outlive the project. An archive brings its own, and has none here. */
  @Uuid({ nullable: true }) projectId: string | null = null;
  /** It is about a personal project, so only whoever began it sees it. */
  @Flag() isPrivate!: boolean;
  @Text() creatorId!: string;

  @Integer() total!: number;
  @Integer() processed = 0;
  @Integer() tasksCreated = 0;
  @Integer() tasksUpdated = 0;
  @Json() counts!: ImportCounts;
  /** The first of `problemCount`. */
  @Json() problems: { where: string; message: string }[] = [];
  @Integer() problemCount = 0;
  /** Why it failed. */
  @Text({ nullable: true }) error: string | null = null;
  @Json() mapping!: object;
  /** A dry run's. */
  @Json({ nullable: true }) preview: object | null = null;

  /** The number of its last step that has been written and not undone. */
  @Integer() stepsDone = 0;
  @Timestamp() createdAt!: Instant;
  @Timestamp({ nullable: true }) finishedAt: Instant | null = null;
  /** When its steps are dropped, after which it cannot be undone. A dry run goes whole. */
  @Timestamp({ nullable: true }) expiresAt!: Instant | null;
}

/** One transaction's worth of an import. Writing it swaps `work` for `undo`, so a kill repeats nothing. */
@Entity({ tableName: 'import_steps' })
export class ImportStep extends GuildOwned {
  @Uuid({ primary: true }) @References(() => Import) importId!: string;
  @Integer({ primary: true }) number!: number;
  /** Each is JSON. */
  @Text({ nullable: true }) work!: string | null;
  @Text({ nullable: true }) undo!: string | null;
}

/** Ties a record to what a source calls it, so that the next import of that source finds it again. */
@Entity({ tableName: 'import_links' })
@Index({ properties: ['guildId', 'projectId'] })
export class ImportLink extends GuildOwned {
  /** A hash of the source, the kind of record and its key there. */
  @Text({ primary: true }) id!: string;
  /** The project that was imported into. */
  @Uuid({ nullable: true }) @References(() => Project) projectId!: string | null;
  /** It may have been deleted. */
  @Uuid() recordId!: string;
  /** The import that made the record, if one did, and the last that made or changed it. */
  @Uuid({ nullable: true }) madeBy!: string | null;
  @Uuid({ nullable: true }) changedBy!: string | null;
  /** A hash of each field as the source last had it. A field that hashes the same again is left to its editors. */
  @Json() seen!: Record<string, string>;
}
