import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { Request } from 'express';
import ipaddr from 'ipaddr.js';

/** Some proxies write `192.0.2.1:50001` or `[2001:db8::1]:50001`, which Express takes for neither a client nor a proxy. */
function withoutPort(hop: string): string {
  const address = hop.trim();
  return isIP(address) ? address : address.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
}

/** Who is calling, for rate limits: an IPv4 address, or an IPv6 network, since a client has all of its /64 to choose from. */
export function clientAddressOf(request: IncomingMessage): string {
  const { headers, socket } = request;
  const hops = headers['x-forwarded-for'];
  if (typeof hops === 'string') headers['x-forwarded-for'] = hops.split(',').map(withoutPort).join();

  const given = [(request as Partial<Request>).ip, socket.remoteAddress].find(
    (text) => text && ipaddr.isValid(text),
  );
  if (!given) return 'unknown';
  const address = ipaddr.process(given);
  if (address instanceof ipaddr.IPv4) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}
