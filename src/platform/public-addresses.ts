import ipaddr from 'ipaddr.js';

/** Whether an IP address is one of the open internet's. An IPv4 address inside an IPv6 one is judged as itself. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv4) return parsed.range() === 'unicast';
  if (parsed.match(ipaddr.parseCIDR('64:ff9b::/96')))
    return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
  // Only this block is assigned for global use; the library calls unassigned space unicast too.
  return parsed.range() === 'unicast' && parsed.match(ipaddr.parseCIDR('2000::/3'));
}

/** An entry is a host, or a host with its port. */
export function isAllowedHost({ hostname, port, protocol }: URL, allowedHosts: readonly string[]): boolean {
  const names = [
    hostname,
    hostname.replace(/^\[|\]$/g, ''),
    `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`,
  ];
  return allowedHosts.some((entry) => names.includes(entry.toLowerCase()));
}

/** What can be held against a user's URL before its name is resolved. */
export function flawInUrl(url: URL, allowedHosts: readonly string[]): string | undefined {
  if (isAllowedHost(url, allowedHosts)) return undefined;
  const address = url.hostname.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(address) && !isPublicAddress(address)) return 'cannot name a private address';
  return url.protocol === 'https:' ? undefined : 'must begin with https://';
}
