import { parse as parseCookies } from 'cookie';
import type { Request, Response } from 'express';
import type { Services } from '../../domain/kernel/services';
import { SignedToken } from '../../domain/kernel/signed-token';
import type { Checks } from '../../domain/people/identities/provider';
import { MINUTE } from '../../platform/clock';
import { AppError } from '../../platform/errors';
import { newSecret } from '../../platform/secrets';
import { basePathOf } from '../../platform/settings';
import { toAppError } from '../graphql/errors';
import { cookieOptions } from './origin';
import { sendWords, type Words } from './refusal-page';
import { logOf } from './request-log';

/** A query parameter that was given once. */
export function parameter({ query }: Request, name: string): string | undefined {
  const value = query[name];
  return typeof value === 'string' && value ? value : undefined;
}

/** Each trip has a cookie of its own, so that two tabs can be under way at once. */
const cookieFor = (state: string) => `guildhall_trip_${state.slice(0, 12)}`;

/**
 * A browser's trip to another site and back to `{path}/callback`. What it set out for waits in a signed cookie, so the
 * answer counts only in that browser, and on any node.
 */
export class AuthFlow<Errand> {
  private readonly trips: SignedToken<{ checks: Checks; errand: Errand }>;

  constructor(
    private readonly services: Services,
    private readonly path: string,
  ) {
    this.trips = new SignedToken(`trip ${path}`, 15 * MINUTE);
  }

  private get cookie() {
    const { urls } = this.services;
    return { ...cookieOptions(urls), path: `${basePathOf(urls)}${this.path}/callback` };
  }

  async leave(response: Response, errand: Errand, destination: (checks: Checks) => Promise<URL>) {
    const callback = `${this.services.urls.base}${this.path}/callback`;
    const checks = { callback, state: newSecret(), nonce: newSecret(), codeVerifier: newSecret() };
    const { href } = await destination(checks);
    const trip = this.trips.issue(this.services, { checks, errand });
    response.cookie(cookieFor(checks.state), trip, { ...this.cookie, maxAge: this.trips.lifeMs });
    goTo(response, href);
  }

  /** Ends the trip. `answer` is the address that the browser came back with, as the other site wrote it. */
  comeBack(request: Request, response: Response) {
    const state = parameter(request, 'state') ?? '';
    const cookie = parseCookies(request.headers.cookie ?? '')[cookieFor(state)];
    const trip = cookie ? this.trips.read(this.services, cookie) : undefined;
    if (trip?.checks.state !== state)
      throw new AppError(
        'UNAUTHENTICATED',
        'This was begun in another browser, took over 15 minutes, or is finished already. Start again.',
      );
    response.clearCookie(cookieFor(state), this.cookie);
    const answer = new URL(trip.checks.callback);
    answer.search = new URL(request.url, answer).search;
    return { ...trip, answer };
  }
}

/** The addresses on the way hold secrets, so none is stored or passed on. */
export const goTo = (response: Response, address: string) =>
  response.set({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' }).redirect(303, address);

/** Says what happened. A failure that an operator must mend is logged too. */
export function sendFailure(response: Response, error: unknown, words: Omit<Words, 'text'>): void {
  const log = logOf(response);
  const refusal = toAppError(error, log);
  if (refusal.code === 'UNAVAILABLE') log.warn({ reason: refusal.message }, 'a sign-in provider failed');
  sendWords(response, refusal, { ...words, text: refusal.message });
}
