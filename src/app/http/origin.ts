import type { IncomingMessage } from 'node:http';
import { parse as parseCookies } from 'cookie';
import type { Response } from 'express';
import type { Origin } from '../../domain/kernel/context';
import type { Allowance } from '../../domain/kernel/usage-meter';
import { SECOND } from '../../platform/clock';
import { weightReceived } from '../../platform/intake';
import { basePathOf, type Urls } from '../../platform/settings';
import { clientAddressOf } from './client-address';

const SESSION_COOKIE = 'guildhall_session';
export const USER_HEADER = 'guildhall-user';

/** Our own origin is the public one, or the host that the browser itself addressed. */
function isSameOrigin({ origin, host }: IncomingMessage['headers'], urls: Urls): boolean {
  if (!origin || !URL.canParse(origin)) return false;
  const base = new URL(urls.base);
  return origin === base.origin || origin === `${base.protocol}//${host}`;
}

export const RATE_LIMIT_HEADERS = [
  'RateLimit',
  'RateLimit-Policy',
  'RateLimit-Limit',
  'RateLimit-Remaining',
  'RateLimit-Reset',
];

/** In both of the IETF draft's forms: most clients still read the three separate headers. */
function showAllowance(response: Response, { period, limit, remaining, resetMs }: Allowance): void {
  if (response.headersSent) return;
  const reset = Math.ceil(resetMs / SECOND);
  response
    .setHeader('ratelimit', `"${period}";r=${remaining};t=${reset}`)
    .setHeader('ratelimit-policy', `"${period}";q=${limit}${period === 'hour' ? ';w=3600' : ''}`)
    .setHeader('ratelimit-limit', limit)
    .setHeader('ratelimit-remaining', remaining)
    .setHeader('ratelimit-reset', reset);
}

export const cookieOptions = (urls: Urls) =>
  ({
    httpOnly: true,
    sameSite: 'lax',
    secure: urls.base.startsWith('https:'),
    path: basePathOf(urls) || '/',
  }) as const;

export function originOf(request: IncomingMessage, urls: Urls, response?: Response): Origin {
  const { headers } = request;
  return {
    // Only a few operations ask, and finding it behind proxies takes work.
    get address() {
      return clientAddressOf(request);
    },
    get weight() {
      return weightReceived(request);
    },
    authorization: headers.authorization,
    session: headers.cookie && parseCookies(headers.cookie)[SESSION_COOKIE],
    expectedUserId: headers[USER_HEADER] as string | undefined,
    sameOrigin: isSameOrigin(headers, urls),
    showAllowance: response && ((allowance) => showAllowance(response, allowance)),
    setSession:
      response &&
      ((session) => {
        const options = cookieOptions(urls);
        if (session)
          response.cookie(SESSION_COOKIE, session.token, {
            ...options,
            expires: new Date(session.expiresAt),
          });
        else response.clearCookie(SESSION_COOKIE, options);
      }),
  };
}
