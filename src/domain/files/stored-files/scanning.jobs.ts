import type { ScanStatus, StoredFile } from '../../../../entities/stored-file';
import { later, MINUTE } from '../../../platform/clock';
import { Job, Sweep } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { RecordRef } from '../../kernel/refs';
import { claimDueScan } from './files.sql';
import { RETRY_MS, scanFile } from './scan-file';

// The queue is the files' own rows, so nothing can drop out of it. A job only makes the first scan prompt.

/** How long a scan that was started is left alone, before it is taken for crashed. */
const LEASE_MS = 5 * MINUTE;

export const scanUpload = new Job<RecordRef>(
  'scan-upload',
  async (ctx, ref, { signal }) => void (await scanFile(ctx, ref, signal)),
  { maxAttempts: 3 },
);

/** Puts a new file in the queue. Without a scanner it stays there, for the day that one appears. */
export async function queueScan(tx: GuildTransaction, file: StoredFile): Promise<void> {
  const { scanner } = tx.services;
  file.scanStatus = scanner ? 'PENDING' : 'UNSCANNED';
  file.scanDueAt = scanner ? later(tx.now, LEASE_MS) : tx.now;
  if (scanner) await scanUpload.enqueue(tx, { guildId: file.guildId, id: file.id });
}

/** One file at a time, so that a backlog cannot crowd out other jobs; and only until the next sweep is due. */
async function workOffBacklog(ctx: Context): Promise<void> {
  const { db, scanner } = ctx.services;
  const deadline = later(ctx.now, RETRY_MS);
  // With the scanner taken out of the settings, what was pending becomes unscanned.
  const statuses: ScanStatus[] = scanner ? ['PENDING', 'UNSCANNED'] : ['PENDING'];
  for (const status of statuses) {
    while (ctx.now < deadline) {
      const [file] = await claimDueScan(db, status, ctx.now, later(ctx.now, LEASE_MS));
      if (!file || !(await scanFile(ctx, file))) break;
    }
  }
}

export const scanBacklog = new Sweep('scan-backlog', RETRY_MS, workOffBacklog);

/** The same at once, after files were put back in the queue. */
export const scanBacklogNow = new Job<object>('scan-backlog-now', workOffBacklog, {
  key: 'scan-backlog-now',
  maxAttempts: 1,
});
