import { type Request, type RequestHandler, type Response, Router } from 'express';
import { IDENTITY_PROVIDERS, type IdentityProvider } from '../../../entities/identity';
import { Context } from '../../domain/kernel/context';
import type { Services } from '../../domain/kernel/services';
import { limitClient } from '../../domain/people/accounts/rate-limits';
import { requireLinkRequest } from '../../domain/people/identities/linking';
import type { SignInProvider } from '../../domain/people/identities/provider';
import { providerOf, signInPath } from '../../domain/people/identities/sign-in-options';
import { type Errand, signInByProvider } from '../../domain/workflows/sign-in-by-provider';
import { AppError, invalid } from '../../platform/errors';
import type { Urls } from '../../platform/settings';
import { AuthFlow, goTo, parameter, sendFailure } from './auth-flow';
import { originOf } from './origin';

type Trip = Errand & { next?: string };

/** With the trip's secrets, it must fit in a cookie. */
const MAX_TRIP_BYTES = 2500;

function tripOf(request: Request): Trip {
  const [link, invitation, next] = ['link', 'invitation', 'next'].map((name) => parameter(request, name));
  const trip = link ? { link } : invitation ? { invitation } : { next };
  if (Buffer.byteLength(JSON.stringify(trip)) > MAX_TRIP_BYTES)
    throw invalid(Object.keys(trip).join(), 'is too long');
  return trip;
}

/** Anyone can write `next`, so it never leads to another site. */
function ownPage({ base }: Urls, next = '/'): string {
  const page = URL.parse(next.startsWith('/') ? base + next : next, `${base}/`)?.href;
  return page?.startsWith(`${base}/`) ? page : `${base}/`;
}

/** The page that the trip began on. */
function startOf({ link, invitation, next }: Trip): string {
  if (link) return '/account/profile';
  if (invitation) return `/invite/${encodeURIComponent(invitation)}`;
  return next ? `/sign-in?next=${encodeURIComponent(next)}` : '/sign-in';
}

/** Someone who has an account already accepts an invitation on its own page. */
function endOf(trip: Trip, joinedGuildId: string | undefined): string | undefined {
  if (joinedGuildId) return `/g/${encodeURIComponent(joinedGuildId)}`;
  return (trip.link ?? trip.invitation) ? startOf(trip) : trip.next;
}

interface Visit {
  ctx: Context;
  provider: SignInProvider;
  request: Request;
  response: Response;
  /** Filled in as soon as it is known, so that a failure can lead back to where the trip began. */
  trip: Trip;
}

function routesOf(services: Services, id: IdentityProvider): Router {
  const { urls } = services;
  const flow = new AuthFlow<Trip>(services, signInPath(id));

  const step =
    (take: (visit: Visit) => Promise<void>): RequestHandler =>
    async (request, response) => {
      const trip: Trip = {};
      try {
        const provider = providerOf(services, id);
        if (!provider) throw new AppError('NOT_FOUND', 'This way to sign in is not set up on this server.');
        const ctx = new Context(services, originOf(request, urls, response, 'PAGES'));
        await limitClient(ctx);
        await take({ ctx, provider, request, response, trip });
      } catch (error) {
        const title = trip.link ? 'The account was not linked' : 'You were not signed in';
        sendFailure(response, error, { title, link: { name: 'Go back', href: urls.base + startOf(trip) } });
      }
    };

  const leave = step(async ({ ctx, provider, request, response, trip }) => {
    Object.assign(trip, tripOf(request));
    if (trip.link) await requireLinkRequest(ctx, trip.link);
    await flow.leave(response, trip, (checks) => provider.authorizationUrl(checks));
  });

  const comeBack = step(async ({ ctx, provider, request, response, trip }) => {
    const { answer, checks, errand } = flow.comeBack(request, response);
    Object.assign(trip, errand);
    const { joinedGuildId } = await signInByProvider(ctx, await provider.profileFrom(answer, checks), trip);
    goTo(response, ownPage(urls, endOf(trip, joinedGuildId)));
  });

  return Router()
    .get(signInPath(id), leave)
    .get(`${signInPath(id)}/callback`, comeBack);
}

/** `/consumer/v1/auth/oidc` and `/consumer/v1/auth/discord`, each with its `/callback`. */
export const signInRoutes = (services: Services) => IDENTITY_PROVIDERS.map((id) => routesOf(services, id));
