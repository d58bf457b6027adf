import type { Instant, Row } from '../../../../entities/columns';
import { type FileSource, StoredFile } from '../../../../entities/stored-file';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';
import type { FileSight } from '../stored-files/sources';

const FILES_OF_GUILD = `
  from files f
  left join tasks t on t.guild_id = f.guild_id and t.id = f.task_id
  left join tickets k on k.guild_id = f.guild_id and k.id = f.ticket_id
  left join documents d on d.guild_id = f.guild_id and d.id = f.document_id
  where f.guild_id = $1`;

const IS_VISIBLE = `
  case f.source
    when 'TASK_ATTACHMENT' then t.project_id = any($2::uuid[])
    when 'TICKET_ATTACHMENT' then k.project_id = any($3::uuid[])
    when 'DOCUMENT_IMAGE' then d.project_id = any($6::uuid[])
    when 'CLOUD_FILE' then $4::boolean
    else $5::boolean
  end`;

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
  select ${columnsOf(StoredFile, 'f')} ${FILES_OF_GUILD} and f.source = $7 and ${IS_VISIBLE}
  order by f.size desc, f.id limit $8`);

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
