import {
  HealthEvent,
  type HealthEventType,
  type HealthItem,
  type HealthState,
} from '../../../../entities/health';
import { apply, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { described } from './catalogue';

const STATE_AFTER: Record<HealthEventType, HealthState> = {
  OPENED: 'ACTIVE',
  ACKNOWLEDGED: 'IGNORED',
  SNOOZED: 'SNOOZED',
  REACTIVATED: 'ACTIVE',
  RESOLVED: 'RESOLVED',
};

/** Takes an item one step on and tells of it, in the stream and the history. A step that changes nothing is not told. */
export function advance(
  tx: GuildTransaction,
  item: HealthItem,
  type: HealthEventType,
  patch: Patch<HealthItem> = {},
): void {
  const fields = apply(item, { state: STATE_AFTER[type], snoozedUntil: null, ...patch });
  if (fields.length === 0) return;
  const action = type.toLowerCase() as Lowercase<HealthEventType>;
  tx.record(`health_item.${action}`, item, { title: described(item).title, fields });
  // Malware has a report of its own instead.
  if (item.code === 'MALWARE_BLOCKED') return;
  tx.create(HealthEvent, { itemId: item.id, code: item.code, type, actorId: tx.actorId, at: tx.now });
}
