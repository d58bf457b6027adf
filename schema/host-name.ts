import { domainToASCII } from 'node:url';
import { z } from 'zod';

/** Leaves room for the label of the verification record within the 253 characters of a DNS name. */
const MAX_LENGTH = 240;
const LABEL = /^(?!-)[a-z\d-]{1,63}(?<!-)$/;

/** A host name in lower case and punycode, or nothing if the text is none. An IP address is none. */
export function normalHost(text: string): string | undefined {
  // The conversion reads a URL's host, and would drop whatever followed it.
  if (text.length > 1000 || /[\s/\\?#:@%]/.test(text.trim())) return undefined;
  const host = domainToASCII(text.trim()).replace(/\.$/, '');
  const labels = host.split('.');
  const isHost = labels.length > 1 && labels.every((label) => LABEL.test(label)) && !/\.\d+$/.test(host);
  return isHost && host.length <= MAX_LENGTH ? host : undefined;
}

export const hostName = z.string().transform((text, check) => {
  const host = normalHost(text);
  if (!host) check.addIssue('must be a host name such as book.example.com, without scheme, port or path');
  return host ?? z.NEVER;
});
