import { setTimeout as pause } from 'node:timers/promises';
import { IdempotencyKey, type PermissionCheck } from '../../../../entities/idempotency-key';
import { DAY, later } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import type { Idempotency } from '../../kernel/idempotency';
import { claimKey, findKey } from '../../kernel/idempotency.sql';
import { notAMember, read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { callEndsBy } from './allowance';

const POLL_MS = 200;
const FOREIGN_KEY_VIOLATION = '23503';

/** A claim refers to its guild, which no lock here keeps from being deleted. */
function refuseIfGone(error: unknown): never {
  throw (error as { code?: string }).code === FOREIGN_KEY_VIOLATION ? notAMember() : error;
}

/**
 * Honours an idempotency key around a model call. No transaction may stay open that long, so the claim commits first and
 * racing retries wait for its outcome. A replay must pass the `checks` that the answer came with.
 */
export async function answerOnce<T>(
  { ctx, guildId, userId, services: { db } }: Reader,
  { key, fingerprint }: Idempotency,
  ask: () => Promise<{ result: T; checks: PermissionCheck[] }>,
): Promise<T> {
  const caller = `user ${userId}`;
  for (;;) {
    const { access, directory } = await read(ctx, guildId);
    const expiresAt = callEndsBy(ctx);
    const [claimed] = await claimKey(db, caller, key, fingerprint, guildId, expiresAt, ctx.now).catch(
      refuseIfGone,
    );
    if (claimed) {
      const claim = { caller, key, expiresAt, outcome: null };
      const outcome = await ask().catch(async (error: unknown) => {
        await db.em.nativeDelete(IdempotencyKey, claim);
        throw error;
      });
      await db.em.nativeUpdate(IdempotencyKey, claim, { outcome, expiresAt: later(ctx.now, DAY) });
      return outcome.result;
    }

    const [earlier] = await findKey(db, caller, key);
    if (earlier && earlier.fingerprint !== fingerprint)
      throw new AppError('IDEMPOTENCY_KEY_REUSED', 'This key was used for another request. Use a new one.');
    if (earlier?.outcome && !earlier.outcome.secret) {
      for (const [permission, projectId] of earlier.outcome.checks)
        if (projectId && directory.projects.has(projectId)) access.require(permission, projectId);
      return earlier.outcome.result as T;
    }
    ctx.memory?.setAside();
    await pause(POLL_MS);
    // The caller's rights, or the guild, may have gone meanwhile.
    ctx.forget(guildId);
  }
}
