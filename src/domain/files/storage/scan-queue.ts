import { FILE_SOURCES, StoredFile } from '../../../../entities/stored-file';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import type { Services } from '../../kernel/services';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { setScanStatus } from '../stored-files/scan-file';
import { scanBacklogNow } from '../stored-files/scanning.jobs';
import { countScans, type ScanCounts } from './storage.sql';

const BATCH = 200;

/** Asks the scanner over the network, so it does not belong in a transaction. */
export async function scannerState({ scanner }: Services) {
  if (!scanner) return 'NOT_CONFIGURED';
  return (await scanner.isReady()) ? 'READY' : 'UNREACHABLE';
}

/** Over every source, whoever asks. `retrying` is a part of `pending`. */
export async function scanBacklogOf({ sql, guildId }: Reader) {
  const rows = await countScans(sql, guildId);
  const total = (count: keyof ScanCounts) => rows.reduce((sum, row) => sum + row[count], 0);
  return {
    pending: total('pending'),
    retrying: total('retrying'),
    failed: total('failed'),
    oldestPendingAt: rows.flatMap(({ oldestPendingAt }) => oldestPendingAt ?? []).sort()[0] ?? null,
    bySource: FILE_SOURCES.map(
      (source) => rows.find((row) => row.source === source) ?? { source, pending: 0, retrying: 0, failed: 0 },
    ),
  };
}

export async function scanQueueOf(reader: Reader) {
  reader.require('VIEW_WORKSPACE_HEALTH');
  const [scanner, backlog] = await Promise.all([scannerState(reader.services), scanBacklogOf(reader)]);
  return { scanner, ...backlog };
}

/** Puts a batch of failed scans back in the queue, and returns the files' ids. */
const requeueAfter = (ctx: ContextOrTransaction, guildId: string, after: string | undefined) =>
  inGuild(ctx, guildId, async (tx) => {
    tx.require('VIEW_WORKSPACE_HEALTH');
    const files = await tx.em.find(
      StoredFile,
      { guildId, scanStatus: 'FAILED', ...(after && { id: { $gt: after } }) },
      { orderBy: { id: 'asc' }, limit: BATCH },
    );
    for (const file of files) {
      Object.assign(file, { scanDueAt: tx.now, scanFailures: 0, scanProblem: null, scannedAt: null });
      await setScanStatus(tx, file, 'PENDING');
    }
    if (files.length > 0) await scanBacklogNow.enqueue(tx, {});
    return files.map(({ id }) => id);
  });

/** Returns how many there were. */
export async function retryFailedScans(ctx: Context, guildId: string): Promise<number> {
  let requeued = 0;
  let ids: string[] = [];
  do {
    ids = await requeueAfter(ctx, guildId, ids.at(-1));
    requeued += ids.length;
  } while (ids.length === BATCH);
  return requeued;
}
