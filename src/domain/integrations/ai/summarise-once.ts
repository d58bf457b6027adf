import { setTimeout as pause } from 'node:timers/promises';
import { StoredSummary, type Summary } from '../../../../entities/stored-summary';
import { later, SECOND } from '../../../platform/clock';
import { notFound } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import type { Reader } from '../../kernel/reader';
import { claimSummary } from './ai.sql';

/** A living request renews its claim, so one that is this old belongs to a dead process. */
const CLAIM_MS = 20 * SECOND;
const RENEW_MS = 5 * SECOND;
const FIRST_POLL_MS = 20;

interface Slot {
  taskId: string;
  key: string;
  keepMs: number;
}

/** The summary stored under a key. Of racing requests on any nodes one writes it, and the others wait for that. */
export async function summariseOnce(
  { ctx, guildId, services: { db, log } }: Reader,
  { taskId, key, keepMs }: Slot,
  write: () => Summary | Promise<Summary>,
): Promise<Summary> {
  const claimId = newId();
  for (let wait = FIRST_POLL_MS; ; wait = Math.min(wait * 1.5, SECOND)) {
    const [slot] = await claimSummary(db, guildId, taskId, key, claimId, ctx.now, later(ctx.now, CLAIM_MS));
    if (!slot) throw notFound('task');
    if (slot.claimed) break;
    if (slot.answer) return slot.answer;
    ctx.memory?.setAside();
    await pause(wait);
  }

  const claim = { guildId, taskId, key, claimId, answer: null };
  const renewal = setInterval(() => {
    db.em
      .nativeUpdate(StoredSummary, claim, { expiresAt: later(ctx.now, CLAIM_MS) })
      .catch((err: unknown) => log.warn({ err }, 'could not renew the claim to a summary'));
  }, RENEW_MS).unref();
  try {
    const answer = await write();
    await db.em.nativeUpdate(StoredSummary, claim, { answer, expiresAt: later(ctx.now, keepMs) });
    return answer;
  } catch (error) {
    await db.em.nativeDelete(StoredSummary, claim);
    throw error;
  } finally {
    clearInterval(renewal);
  }
}
