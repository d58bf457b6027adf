import { LOOPBACK } from '../../../../schema/redirect-uri';

const withoutLoopbackPort = (uri: string) => uri.replace(LOOPBACK, '$1');

/** An exact match, except that a native app listens on whatever loopback port is free (RFC 8252). */
export const isRegistered = (registered: string[], uri: string) =>
  registered.map(withoutLoopbackPort).includes(withoutLoopbackPort(uri)) && URL.canParse(uri);

/** Appends to the URI's own query, which stays as it was spelt. */
export function withParameters(uri: string, parameters: Record<string, string | null | undefined>): string {
  const url = new URL(uri);
  const added = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value) added.set(name, value);
  url.search = [url.search, added.toString()].filter(Boolean).join('&');
  return url.href;
}
