import type { TokenAudience } from '../../../../entities/credential';
import type { Context } from '../../kernel/context';
import { oauthInvalid } from './errors';

/** Clients differ in letter case and in a closing slash. */
const standardised = (address: string) =>
  URL.canParse(address) ? new URL(address).href.replace(/\/$/, '') : undefined;

/** Reads RFC 8707's `resource`. The service's own address, like none, stands for all of it. */
export function readResource({ services }: Context, resource?: string | null): TokenAudience | null {
  if (!resource) return null;
  const [wanted, base] = [standardised(resource), standardised(services.urls.base)];
  if (wanted === base) return null;
  if (wanted === `${base}/mcp`) return 'MCP';
  throw oauthInvalid('invalid_target', 'resource', `must be ${base}/mcp or ${base}`);
}
