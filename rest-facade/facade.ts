import type { RequestHandler } from 'express';
import createRouter from 'find-my-way';
import { exportsUnder } from '../src/platform/package';
import type { Settings } from '../src/platform/settings';
import { AnswerCache } from './answer-cache';
import type { OpenSession } from './backend';
import { API_PREFIX, type Route, RouteTable } from './route';
import { serveRoute } from './serve-route';

export const routeTables = () =>
  exportsUnder('rest-facade/routes', /\.routes$/).filter((value) => value instanceof RouteTable);

export const allRoutes = () => routeTables().flatMap((table) => table.routes);

export const fullPath = ({ base, path }: Route) =>
  ({ api: API_PREFIX, cdn: '/cdn', root: '' })[base ?? 'api'] + path.replace(/\/$/, '');

/** Serves every route of the tables. Refusals and faults go to Express's error handler. */
export function createFacade(openSession: OpenSession, settings: Settings): RequestHandler {
  const cache = new AnswerCache();
  // A fixed segment wins over a parameter, whatever the order of the tables.
  const router = createRouter({
    ignoreTrailingSlash: true,
    ignoreDuplicateSlashes: true,
    maxParamLength: 2000,
  });
  for (const route of allRoutes()) {
    const pattern = fullPath(route).replace(/\{(\w+)\}/g, ':$1');
    router.on(route.method === 'GET' ? ['GET', 'HEAD'] : route.method, pattern, () => undefined, route);
  }

  return (request, response, next) => {
    const found = router.find(request.method as Route['method'], request.path);
    if (!found?.store) return next();
    const route = found.store as Route;
    // Paths hold keys and tokens, so it is the pattern that is logged.
    response.locals.route = fullPath(route);
    const path = { ...found.params } as Record<string, string>;
    return serveRoute({
      route,
      path,
      request,
      response,
      session: openSession(request, response),
      settings,
      cache,
    });
  };
}
