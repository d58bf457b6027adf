import { anyText } from './rules';

export const LOOPBACK = /^(http:\/\/(?:127\.0\.0\.1|\[::1\]|localhost))(?::\d{1,5})?(?=[/?]|$)/;
/** Schemes that a browser acts on itself, rather than handing the address to an app. */
const BROWSER_SCHEMES = /^(javascript|vbscript|data|blob|file|filesystem|about|view-source|ftp|wss?):$/;

/** `localhost:3000/callback` parses, with the host for a scheme, and so does `https:` without its slashes. */
const HALF_A_URL = /^([\w.-]+:\d+([/?]|$)|https?:(?!\/\/))/i;

function flawIn(uri: string): string | undefined {
  if (!URL.canParse(uri) || HALF_A_URL.test(uri) || /[\s\p{C}\\]/u.test(uri))
    return 'must be an absolute URI without spaces, such as https://example.com/callback';
  const { protocol, username, password } = new URL(uri);
  if (uri.includes('#')) return 'cannot have a fragment';
  if (username || password) return 'cannot hold a user name or password';
  if (BROWSER_SCHEMES.test(protocol)) return `cannot use the scheme ${protocol}`;
  if (protocol === 'http:' && !LOOPBACK.test(uri))
    return 'must use https, unless its host is 127.0.0.1, [::1] or localhost';
  return undefined;
}

export const redirectUri = anyText(2000).superRefine((uri, check) => {
  const flaw = flawIn(uri);
  if (flaw) check.addIssue(flaw);
});
