import { Entity } from '@mikro-orm/core';
import type { ChangeType } from './change-catalogue';
import { BigInteger, type Instant, Json, SqlIndex, Text, TextList, Timestamp, Uuid } from './columns';
import { GuildOwned } from './guild-record';
import { Choice, LongText } from './marks';

export interface FieldChange {
  field: string;
  from?: unknown;
  to?: unknown;
  /** The values are secret or long, and were not copied. */
  withheld?: true;
  /** For ids, the names that they stood for at the time. */
  fromLabel?: string;
  toLabel?: string;
  /** The audience token that a reader must hold to be told the name, if not every member may know it. */
  fromSeenBy?: string;
  toSeenBy?: string;
}

/** The door through which a change came. */
export const CHANGE_SOURCES = ['API', 'PAGES', 'CHAT', 'SYSTEM', 'IMPORT', 'MCP'] as const;
export type ChangeSource = (typeof CHANGE_SOURCES)[number];

/** One entry of a guild's change log. Entries are numbered in commit order, without gaps. */
@Entity({ tableName: 'changes' })
@SqlIndex('changes_history_index', 'changes (guild_id, task_id, seq) where task_id is not null')
@SqlIndex('changes_record_index', 'changes (guild_id, entity_id) where task_id is null')
@SqlIndex('changes_project_index', 'changes (guild_id, project_id) where task_id is null')
@SqlIndex('changes_time_index', 'changes (guild_id, at)')
export class Change extends GuildOwned {
  @BigInteger({ primary: true }) seq!: number;
  /** The `seq` of the first entry that its command wrote. Null in entries from before that was recorded. */
  @BigInteger({ nullable: true }) command!: number | null;
  @Choice() @Text() type!: ChangeType;
  @Text() entityId!: string;
  /** What the record was called at the time, for messages about it. */
  @Text({ nullable: true }) title!: string | null;
  @Uuid({ nullable: true }) projectId!: string | null;
  /** The project that the record left. */
  @Uuid({ nullable: true }) previousProjectId!: string | null;
  /** The task in whose history the entry stands. */
  @Uuid({ nullable: true }) taskId!: string | null;
  @Text({ nullable: true }) actorId!: string | null;
  /** Null in entries from before sources were recorded. */
  @Choice() @Text({ nullable: true }) source!: ChangeSource | null;
  /** What the app that acted for the actor was called. */
  @Text({ nullable: true }) appName!: string | null;
  @Timestamp() at!: Instant;
  @LongText() @Json() fields!: FieldChange[];
  /** Tokens, any one of which lets a reader see the entry. */
  @TextList() audience!: string[];
}
