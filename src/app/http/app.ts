import type { ApolloServer } from '@apollo/server';
import cors from 'cors';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { createFacade, servedRoutes } from '../../../rest-facade/facade';
import { sendError } from '../../../rest-facade/send';
import type { Services } from '../../domain/kernel/services';
import { AppError, notFound, StartupError } from '../../platform/errors';
import type { Settings } from '../../platform/settings';
import type { HttpContext } from '../graphql/apollo';
import { toAppError } from '../graphql/errors';
import { theSchema } from '../graphql/schema';
import { Metrics } from '../metrics';
import { apiDocs } from './api-docs';
import { cdnHost } from './cdn-host';
import { discordInstallRoutes } from './discord-install-routes';
import { graphiql } from './graphiql';
import { graphqlEndpoint } from './graphql-endpoint';
import { health } from './health';
import { mcpEndpoint } from './mcp-endpoint';
import { RATE_LIMIT_HEADERS } from './origin';
import { pages } from './pages';
import { isNavigation, sendRefusalPage } from './refusal-page';
import { logOf, logRequests } from './request-log';
import { restSessions } from './rest-sessions';
import { signInRoutes } from './sign-in-routes';

/** Open to callers with a bearer token, and never to cookies. A browser is sent to authorize; it does not fetch it. */
function crossOrigin({ CORS_ORIGINS }: Settings): RequestHandler {
  const allow = cors({
    origin: CORS_ORIGINS ?? true,
    exposedHeaders: [
      'ETag',
      'Retry-After',
      'X-Request-Id',
      'Content-Disposition',
      'Content-Range',
      'WWW-Authenticate',
      ...RATE_LIMIT_HEADERS,
    ],
    maxAge: 3600,
  });
  return (request, response, next) => {
    response.setHeader('x-content-type-options', 'nosniff');
    if (request.headers.origin && !/\/oauth\/+authorize\/*$/.test(request.path))
      allow(request, response, next);
    else next();
  };
}

const refusing =
  ({ urls }: Services): ErrorRequestHandler =>
  (error: unknown, request, response, _next) => {
    if (response.destroyed) return;
    // Express's own refusals, such as a path that cannot be decoded, name nothing that exists.
    const { status } = (error ?? {}) as { status?: number };
    const isExpress = !(error instanceof AppError) && status !== undefined && status < 500;
    const refusal = isExpress ? notFound('route') : toAppError(error, logOf(response));
    if (isNavigation(request) && !response.headersSent) sendRefusalPage(request, response, refusal, urls);
    else sendError(response, refusal);
  };

const noSuchRoute: RequestHandler = (_request, _response, next) => next(notFound('route'));

const bareApp = () => express().disable('x-powered-by').disable('etag');

export function createWorkerApp(services: Services): Express {
  const metrics = new Metrics(services);
  return bareApp().use(
    logRequests(services.log, metrics),
    health(services, metrics),
    noSuchRoute,
    refusing(services),
  );
}

export function createApp(services: Services, apollo: ApolloServer<HttpContext>): Express {
  const { settings } = services;
  const app = bareApp();
  const metrics = new Metrics(services);
  try {
    app.set('trust proxy', settings.TRUST_PROXY);
  } catch (error) {
    throw new StartupError(`Bad setting: TRUST_PROXY: ${(error as Error).message}.`);
  }
  app.use(logRequests(services.log, metrics), crossOrigin(settings), cdnHost(services.urls));
  const routes = servedRoutes(theSchema());
  app.use(createFacade(routes, restSessions(routes, services), settings));
  app.all('/graphql', graphqlEndpoint(apollo, services));
  app.all('/mcp', mcpEndpoint(services));
  app.use(
    health(services, metrics),
    apiDocs(routes, services.urls),
    graphiql(services.urls),
    signInRoutes(services),
    discordInstallRoutes(services),
    pages(services),
  );
  return app.use(noSuchRoute, refusing(services));
}
