import type { GuildTransaction } from '../kernel/guild-transaction';

/** A webhook tells its receiver what happens, so whoever sets one must see all that it covers. `null` is guild-wide. */
export function checkWebhookUrl(tx: GuildTransaction, _url: string, covers: (string | null)[]): void {
  for (const projectId of covers) {
    for (const permission of ['VIEW_TASKS', 'VIEW_DOCUMENTS', 'VIEW_FILES'] as const)
      tx.require(permission, projectId);
  }
}
