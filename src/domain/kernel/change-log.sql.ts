import { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import type { DispatchMark } from '../../../entities/dispatch-mark';
import { statement } from '../../platform/database/statement';
import { type Head, HEAD_COLUMNS } from './guild-heads.sql';
import { columnsOf, jsonRows } from './select-list';

/** Appends the entries and moves the locked counter past them, in one round trip. */
export const appendChanges = statement<
  [guildId: string, counter: number, accessVersion: number, lastTaskNumber: number, entries: string]
>(`
  with moved as (
    update guild_counters set counter = $2, access_version = $3, last_task_number = $4 where guild_id = $1
  )
  insert into changes (guild_id, seq, command, type, entity_id, title, project_id, previous_project_id, task_id,
                       actor_id, source, app_name, at, fields, audience)
  select $1, x.* from json_to_recordset($5) as x(
    seq bigint, command bigint, type text, "entityId" text, title text, "projectId" uuid, "previousProjectId" uuid, "taskId" uuid,
    "actorId" text, source text, "appName" text, at timestamptz, fields jsonb, audience text[])`);

const changesAfter = `
  select ${columnsOf(Change, 'h')} from changes h where h.guild_id = $1 and h.seq > $2 order by h.seq limit $3`;

export const findChangesAfter = statement<[guildId: string, seq: number, limit: number], Row<Change>>(
  changesAfter,
);

export const findNews = statement<
  [guildId: string, seq: number, limit: number],
  Head & { changes: Row<Change>[] }
>(`
  select ${HEAD_COLUMNS}, ${jsonRows(changesAfter)} as changes from guild_counters c where c.guild_id = $1`);

export const findUndispatchedGuilds = statement<[], { guildId: string }>(`
  select c.guild_id as "guildId" from guild_counters c join dispatch_marks m using (guild_id)
  where m.dispatched_through < c.counter`);

export const lockDispatchMarks = statement<[guildId: string], Omit<DispatchMark, 'guildId'>>(`
  select dispatched_through as "dispatchedThrough", ahead from dispatch_marks where guild_id = $1 for update`);

export const moveDispatchMarks = statement<[guildId: string, dispatchedThrough: number, ahead: string]>(`
  update dispatch_marks set dispatched_through = $2, ahead = $3 where guild_id = $1`);
