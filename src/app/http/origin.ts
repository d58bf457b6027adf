import type { IncomingMessage } from 'node:http';
import { parse as parseCookies } from 'cookie';
import type { Response } from 'express';
import type { ChangeSource } from '../../../entities/change';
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

/** A class, since an object literal with getters is slow to make and to read. Spreading it would drop them. */
class RequestOrigin implements Origin {
  readonly authorization?: string;
  readonly session?: string;
  readonly expectedUserId?: string;
  readonly sameOrigin: boolean;
  readonly showAllowance: Origin['showAllowance'];
  readonly setSession: Origin['setSession'];

  constructor(
    private readonly request: IncomingMessage,
    urls: Urls,
    response?: Response,
    readonly source?: ChangeSource,
  ) {
    const { headers } = request;
    this.authorization = headers.authorization;
    this.session = headers.cookie && parseCookies(headers.cookie)[SESSION_COOKIE];
    this.expectedUserId = headers[USER_HEADER] as string | undefined;
    this.sameOrigin = isSameOrigin(headers, urls);
    if (!response) return;
    this.showAllowance = (allowance) => showAllowance(response, allowance);
    this.setSession = (session) => {
      const options = cookieOptions(urls);
      if (session)
        response.cookie(SESSION_COOKIE, session.token, { ...options, expires: new Date(session.expiresAt) });
      else response.clearCookie(SESSION_COOKIE, options);
    };
  }

  /** Only a few operations ask, and finding it behind proxies takes work. */
  get address(): string {
    return clientAddressOf(this.request);
  }

  get weight(): number {
    return weightReceived(this.request);
  }
}

export const originOf = (
  request: IncomingMessage,
  urls: Urls,
  response?: Response,
  source?: ChangeSource,
): Origin => new RequestOrigin(request, urls, response, source);
