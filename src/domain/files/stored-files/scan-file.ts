import { type ScanStatus, StoredFile } from '../../../../entities/stored-file';
import { later, SECOND } from '../../../platform/clock';
import { type Scanner, ScannerAway, type Verdict } from '../../../platform/files/scanner';
import type { Context } from '../../kernel/context';
import type { Patch } from '../../kernel/diff';
import { ignoreGone } from '../../kernel/gone';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { RecordRef } from '../../kernel/refs';
import type { Services } from '../../kernel/services';
import { inGuildAsSystem } from '../../kernel/write';
import { recordFile } from './sources';

const MAX_FAILURES = 5;
export const RETRY_MS = 15 * SECOND;

/** `OUTAGE` and `ERROR` are both tried again, but only errors count against the file. */
type Outcome = Verdict | { status: 'OUTAGE' | 'ERROR'; problem: string } | { status: 'UNSCANNED' };

const SCANNER_AWAY: Outcome = { status: 'OUTAGE', problem: 'The scanner is not reachable.' };

const awaitsScan = ({ scanStatus }: StoredFile) => scanStatus === 'PENDING' || scanStatus === 'UNSCANNED';

export async function setScanStatus(tx: GuildTransaction, file: StoredFile, to: ScanStatus): Promise<void> {
  const from = file.scanStatus;
  file.scanStatus = to;
  if (from !== to) await recordFile(tx, 'updated', file, [{ field: 'scanStatus', from, to }]);
}

async function examine(
  { store, log }: Services,
  scanner: Scanner,
  key: string,
  signal?: AbortSignal,
): Promise<Outcome> {
  // A scanner that hangs or is swamped would otherwise hold a job's place for minutes.
  if (!(await scanner.isReady())) return SCANNER_AWAY;
  let bytes;
  try {
    bytes = await store.open(key);
    if (!bytes) return { status: 'FAILED', problem: 'The file is missing from the store.' };
    // Until the scanner has connected, nothing else listens.
    bytes.on('error', () => undefined);
    return await scanner.scan(bytes, signal);
  } catch (err) {
    log.warn({ err, key }, 'could not scan a file');
    if (!bytes) return { status: 'OUTAGE', problem: 'The file store is not reachable.' };
    if (err instanceof ScannerAway || signal?.aborted) return SCANNER_AWAY;
    return { status: 'ERROR', problem: 'The scanner gave no verdict.' };
  } finally {
    bytes?.destroy();
  }
}

/** Retries after an error wait four times longer each time. */
function nextState(file: StoredFile, outcome: Outcome, now: string): Patch<StoredFile> {
  const scanProblem = 'problem' in outcome ? outcome.problem : null;
  const scanFailures = file.scanFailures + Number(outcome.status === 'ERROR');
  const done = { scanProblem, scanFailures, scanDueAt: null, scannedAt: now };
  switch (outcome.status) {
    case 'UNSCANNED':
      return { scanStatus: 'UNSCANNED', scanProblem, scanDueAt: now };
    case 'OUTAGE':
      return { scanProblem, scanDueAt: now };
    case 'ERROR':
      return scanFailures < MAX_FAILURES
        ? { scanProblem, scanFailures, scanDueAt: later(now, RETRY_MS * 4 ** (scanFailures - 1)) }
        : { ...done, scanStatus: 'FAILED' };
    case 'INFECTED':
      return { ...done, scanStatus: 'INFECTED', signature: outcome.signature };
    default:
      return { ...done, scanStatus: outcome.status };
  }
}

/** Scans a file that still waits for it, and records what came of that. Returns false after an outage. */
export async function scanFile(
  ctx: Context,
  { guildId, id }: RecordRef,
  signal?: AbortSignal,
): Promise<boolean> {
  const { db, scanner } = ctx.services;
  const waiting = await db.em
    .createQueryBuilder(StoredFile)
    .where({ guildId, id, scanDueAt: { $ne: null } })
    .getCount();
  if (!waiting) return true;
  const outcome: Outcome = scanner
    ? await examine(ctx.services, scanner, id, signal)
    : { status: 'UNSCANNED' };

  await inGuildAsSystem(ctx, guildId, async (tx) => {
    const [file] = await tx.find(StoredFile, { id });
    if (!file || !awaitsScan(file)) return;
    const { scanStatus = file.scanStatus, ...state } = nextState(file, outcome, tx.now);
    Object.assign(file, state);
    await setScanStatus(tx, file, scanStatus);
  }).catch(ignoreGone);
  return outcome.status !== 'OUTAGE';
}
