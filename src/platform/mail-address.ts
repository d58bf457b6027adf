import { domainToASCII, domainToUnicode } from 'node:url';

// A domain such as `bücher.test` is also written `xn--bcher-kva.test`, and both lead to the same mailbox.

/** Nothing that the URL parser would cut off or decode. */
const DOMAIN = /^[a-z\d.\P{ASCII}-]+$/u;

/** A lower-case address with its domain in each form. Accents are composed, and a domain's final dot is dropped. */
function formsOf(address: string): { ascii: string; unicode: string } {
  const plain = address.normalize('NFC').replace(/(?<=[^@.])\.$/, '');
  const [mailbox, domain = ''] = plain.split('@');
  const ascii = /\P{ASCII}|xn--/u.test(domain) && DOMAIN.test(domain) ? domainToASCII(domain) : '';
  const unicode = domainToUnicode(ascii);
  return /^[a-z\d.-]+$/.test(ascii) && domainToASCII(unicode) === ascii
    ? { ascii: `${mailbox}@${ascii}`, unicode: `${mailbox}@${unicode}` }
    : { ascii: plain, unicode: plain };
}

/** Equal for all spellings of one address. */
export const addressKey = (address: string) => formsOf(address).ascii;

export const isSameAddress = (a: string | null, b: string | null) =>
  (a && addressKey(a)) === (b && addressKey(b));

/** The spellings under which an address may be stored. */
export const spellingsOf = (address: string) => [...new Set([address, ...Object.values(formsOf(address))])];

/** Keeps either of the two forms, and turns any other, such as one with full-width letters, into Unicode's. */
export function standardSpelling(address: string): string {
  const { ascii, unicode } = formsOf(address);
  return address === ascii ? ascii : unicode;
}
