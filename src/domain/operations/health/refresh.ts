import type { Instant, Row } from '../../../../entities/columns';
import { HealthItem, HealthWatch } from '../../../../entities/health';
import { scannerState } from '../../files/storage/scan-queue';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { readAsSystem, systemContext } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { Services } from '../../kernel/services';
import { inGuildAsSystem } from '../../kernel/write';
import { described, HEALTH_CODES, type HealthCode } from './catalogue';
import { type Findings, runChecks } from './checks';
import { advance } from './lifecycle';

export const isWatched = async ({ sql, guildId }: Reader) =>
  (await sql.em.createQueryBuilder(HealthWatch).where({ guildId }).getCount()) > 0;

const snoozeIsOver = ({ snoozedUntil }: Row<HealthItem>, now: Instant) =>
  snoozedUntil !== null && snoozedUntil <= now;

/** The codes whose stored item no longer says what was found. */
function outdated(items: Row<HealthItem>[], findings: Findings, now: Instant): HealthCode[] {
  return HEALTH_CODES.filter((code) => {
    const item = items.find((stored) => stored.code === code);
    return (item?.affectedCount ?? 0) !== (findings[code] ?? 0) || (item && snoozeIsOver(item, now));
  });
}

function bringUpToDate(tx: GuildTransaction, item: HealthItem, affectedCount: number): void {
  if (affectedCount === 0) return advance(tx, item, 'RESOLVED', { affectedCount });
  if (item.affectedCount === 0) return advance(tx, item, 'OPENED', { affectedCount, firstSeenAt: tx.now });
  if (snoozeIsOver(item, tx.now)) return advance(tx, item, 'REACTIVATED', { affectedCount });
  tx.update('health_item.updated', item, { affectedCount }, { title: described(item).title });
}

/**
 * Makes the guild's items say what is true now, and has it watched from here on. It works in a context of its own,
 * so that an operation which reads health keeps the cursor that it began with.
 */
export async function refreshHealth(services: Services, guildId: string): Promise<void> {
  const ctx = systemContext(services);
  const scanner = await scannerState(services);
  const system = await readAsSystem(ctx, guildId);
  const isCurrent =
    (await isWatched(system)) &&
    outdated(await system.all(HealthItem), await runChecks(system, scanner), ctx.now).length === 0;
  if (isCurrent) return;

  await inGuildAsSystem(ctx, guildId, async (tx) => {
    await tx.em.upsert(HealthWatch, { guildId });
    // Checked again under the lock, or a slow refresh could undo a later one.
    const findings = await runChecks(tx, scanner);
    const items = await tx.find(HealthItem, {});
    for (const code of outdated(items, findings, tx.now)) {
      const item =
        items.find((stored) => stored.code === code) ?? tx.create(HealthItem, { code, affectedCount: 0 });
      bringUpToDate(tx, item, findings[code] ?? 0);
    }
  });
}
