import type { Instant, Row } from '../../../entities/columns';
import { type FileSource, type ScanStatus, StoredFile } from '../../../entities/stored-file';
import { plannedStatement, statement } from '../../platform/database/statement';
import { columnsOf } from './columns';

/** What a member may see of each source: projects for attachments, all or nothing for the rest. */
export type FileSight = [
  guildId: string,
  taskProjectIds: string[],
  ticketProjectIds: string[],
  cloudFiles: boolean,
  pageAssets: boolean,
];

const FILES_OF_GUILD = `
  from files f
  left join tasks t on t.guild_id = f.guild_id and t.id = f.task_id
  left join tickets k on k.guild_id = f.guild_id and k.id = f.ticket_id
  where f.guild_id = $1`;

const IS_VISIBLE = `
  case f.source
    when 'TASK_ATTACHMENT' then t.project_id = any($2::uuid[])
    when 'TICKET_ATTACHMENT' then k.project_id = any($3::uuid[])
    when 'CLOUD_FILE' then $4::boolean
    else $5::boolean
  end`;

export const sumFileSizes = statement<[guildId: string], { bytes: number }>(`
  select coalesce(sum(size), 0)::bigint as bytes from files where guild_id = $1`);

export const sumFilesBySource = plannedStatement<
  FileSight,
  { source: FileSource; visible: boolean; bytes: number; count: number }
>(`
  select f.source, ${IS_VISIBLE} as visible, sum(f.size)::bigint as bytes, count(*) ${FILES_OF_GUILD}
  group by 1, 2`);

export const findLargestFiles = plannedStatement<
  [...FileSight, source: FileSource, limit: number],
  Row<StoredFile>
>(`
  select ${columnsOf(StoredFile, 'f')} ${FILES_OF_GUILD} and f.source = $6 and ${IS_VISIBLE}
  order by f.size desc, f.id limit $7`);

export const findInfectedFiles = plannedStatement<FileSight, Row<StoredFile>>(`
  select ${columnsOf(StoredFile, 'f')} ${FILES_OF_GUILD} and f.scan_status = 'INFECTED' and ${IS_VISIBLE}
  order by f.scanned_at desc, f.id desc`);

export interface ScanCounts {
  pending: number;
  retrying: number;
  failed: number;
}

export const countScans = statement<
  [guildId: string],
  ScanCounts & { source: FileSource; oldestPendingAt: Instant | null }
>(`
  select source,
    count(*) filter (where scan_status = 'PENDING') as pending,
    count(*) filter (where scan_status = 'PENDING' and scan_problem is not null) as retrying,
    count(*) filter (where scan_status = 'FAILED') as failed,
    min(created_at) filter (where scan_status = 'PENDING') as "oldestPendingAt"
  from files where guild_id = $1 and scan_status in ('PENDING', 'FAILED') group by source`);

/** Takes the longest-waiting file of any guild. Putting its time off keeps other nodes away, but not for good. */
export const claimDueScan = statement<
  [status: ScanStatus, dueBy: Instant, until: Instant],
  { guildId: string; id: string }
>(`
  with due as materialized (
    select guild_id, id from files where scan_status = $1 and scan_due_at <= $2
    order by scan_due_at limit 1 for update skip locked)
  update files f set scan_due_at = $3 from due where f.guild_id = due.guild_id and f.id = due.id
  returning f.guild_id as "guildId", f.id`);

/** A folder and those above it, from the root down. */
export const findFolderPath = statement<[guildId: string, id: string], { id: string }>(`
  with recursive up as (
    select id, parent_id, 1 as steps from folders where guild_id = $1 and id = $2
    union all
    select f.id, f.parent_id, steps + 1 from up join folders f on f.guild_id = $1 and f.id = up.parent_id)
  select id from up order by steps desc`);

/** How many levels a folder spans, itself included. */
export const measureFolderHeight = statement<[guildId: string, id: string], { levels: number }>(`
  with recursive down as (
    select id, 1 as level from folders where guild_id = $1 and id = $2
    union all
    select f.id, level + 1 from down join folders f on f.guild_id = $1 and f.parent_id = down.id)
  select coalesce(max(level), 0) as levels from down`);

/** The folders and files anywhere below a folder. */
export const findFolderContents = statement<[guildId: string, id: string], { id: string }>(`
  with recursive down as (
    select $2::uuid as id
    union all
    select f.id from down join folders f on f.guild_id = $1 and f.parent_id = down.id)
  select id from down where id <> $2
  union all
  select f.id from down join files f on f.guild_id = $1 and f.folder_id = down.id`);

/** Guilds write side by side, so those that want one host name take turns on this. */
export const lockDomainName = statement<[domain: string]>(`
  select pg_advisory_xact_lock(hashtextextended('page domain ' || $1, 0))`);
