import { Entity } from '@mikro-orm/core';
import { BigInteger, type Instant, Integer, SqlIndex, Text, Timestamp, Uuid } from './columns';
import { Document } from './document';
import { Folder } from './folder';
import { GuildRecord } from './guild-record';
import { Choice } from './marks';
import { type AssetType, PageDomain } from './page-domain';
import { References } from './references';
import { Task } from './task';
import { Ticket } from './ticket';
import type { Visibility } from './visibility';

export const FILE_SOURCES = [
  'CLOUD_FILE',
  'TASK_ATTACHMENT',
  'TICKET_ATTACHMENT',
  'PAGE_ASSET',
  'DOCUMENT_IMAGE',
] as const;
export type FileSource = (typeof FILE_SOURCES)[number];

export const SCAN_STATUSES = ['PENDING', 'CLEAN', 'INFECTED', 'FAILED', 'UNSCANNED'] as const;
export type ScanStatus = (typeof SCAN_STATUSES)[number];

const parentIndex = (column: string) =>
  SqlIndex(`files_${column}_index`, `files (guild_id, ${column}, id) where ${column} is not null`);

/**
 * An upload of any source. Its id is also the key of its bytes in the file store. However the row is deleted, a
 * trigger leaves that key in `loose_objects`, so nothing that deletes a parent has to know about files.
 */
@Entity({ tableName: 'files' })
@SqlIndex('files_size_index', 'files (guild_id, source, size)')
@SqlIndex('files_root_index', `files (guild_id, id) where source = 'CLOUD_FILE' and folder_id is null`)
@SqlIndex('files_scan_due_index', 'files (scan_status, scan_due_at) where scan_due_at is not null')
@SqlIndex(
  'files_blocked_index',
  `files (guild_id, scan_status) where scan_status in ('PENDING', 'INFECTED', 'FAILED')`,
)
@parentIndex('folder_id')
@parentIndex('task_id')
@parentIndex('ticket_id')
@parentIndex('domain_id')
@parentIndex('document_id')
export class StoredFile extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  @Text() source!: FileSource;
  /** Of these five a file has its source's only. A cloud file at the root has none. */
  @Uuid({ nullable: true }) @References(() => Folder) folderId: string | null = null;
  @Uuid({ nullable: true }) @References(() => Task) taskId: string | null = null;
  @Uuid({ nullable: true }) @References(() => Ticket) ticketId: string | null = null;
  @Uuid({ nullable: true }) @References(() => PageDomain) domainId: string | null = null;
  @Uuid({ nullable: true }) @References(() => Document) documentId: string | null = null;
  @Text({ nullable: true }) assetType: AssetType | null = null;

  @Text() name!: string;
  @BigInteger() size!: number;
  @Text() contentType!: string;
  @Text() uploaderId!: string;
  @Timestamp() createdAt!: Instant;

  @Choice() @Text() scanStatus!: ScanStatus;
  /** When the scan queue next takes it up; null once it has a result. */
  @Timestamp({ nullable: true }) scanDueAt: Instant | null = null;
  /** Scans that went wrong. An outage is not the file's doing, and is not counted. */
  @Integer() scanFailures = 0;
  /** Why the last scan gave no verdict. */
  @Text({ nullable: true }) scanProblem: string | null = null;
  @Timestamp({ nullable: true }) scannedAt: Instant | null = null;
  /** The scanner's name for what it found. */
  @Text({ nullable: true }) signature: string | null = null;
}
