import { invalid } from '../../../platform/errors';
import { flawInUrl, isAllowedHost } from '../../../platform/public-addresses';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { REQUIRED_VIEWS } from './coverage';

/** A webhook tells its receiver what happens, so whoever sets one must see all that it covers. `null` is guild-wide. */
export function checkWebhookUrl(tx: GuildTransaction, text: string, covers: (string | null)[]): void {
  for (const projectId of covers) for (const permission of REQUIRED_VIEWS) tx.require(permission, projectId);

  checkAddress(tx, 'loggingWebhookUrl', text);
}

/** This is only for a prompt answer. The guard proper judges each connection, after DNS. */
export function checkAddress({ services }: GuildTransaction, field: string, text: string): void {
  const url = new URL(text);
  const allowedHosts = services.settings.WEBHOOK_ALLOWED_HOSTS;
  const isLocal = /(^|\.)localhost\.?$/.test(url.hostname) && !isAllowedHost(url, allowedHosts);
  const flaw = isLocal ? 'cannot name a private address' : flawInUrl(url, allowedHosts);
  if (flaw) throw invalid(field, `${flaw}, unless the operator lists its host in WEBHOOK_ALLOWED_HOSTS`);
}
