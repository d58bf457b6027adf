import type { RequestHandler } from 'express';
import createRouter from 'find-my-way';
import type { GraphQLSchema } from 'graphql';
import { exportsUnder } from '../src/platform/package';
import type { Settings } from '../src/platform/settings';
import { AnswerCache } from './answer-cache';
import type { OpenSession } from './backend';
import { deriveRoute } from './derive/route';
import { API_PREFIX, type Route, RouteTable } from './route';
import { serveRoute } from './serve-route';

const routeTables = () =>
  exportsUnder('rest-facade/routes', /\.routes$/).filter((value) => value instanceof RouteTable);

export const allRoutes = () => routeTables().flatMap((table) => table.routes);

let served: Route[] | undefined;

/** Every route, with its whole document and the shapes that follow from the one schema. */
export const servedRoutes = (schema: GraphQLSchema): Route[] =>
  (served ??= routeTables().flatMap(({ tag, routes }) =>
    routes.map((route) => deriveRoute(schema, tag, route)),
  ));

export const fullPath = ({ base, path }: Pick<Route, 'base' | 'path'>) =>
  ({ api: API_PREFIX, cdn: '/cdn', root: '' })[base ?? 'api'] + path.replace(/\/$/, '');

/** Serves the routes. Refusals and faults go to Express's error handler. */
export function createFacade(routes: Route[], openSession: OpenSession, settings: Settings): RequestHandler {
  const cache = new AnswerCache();
  // A fixed segment wins over a parameter, whatever the order of the tables.
  const router = createRouter({
    ignoreTrailingSlash: true,
    ignoreDuplicateSlashes: true,
    maxParamLength: 2000,
  });
  for (const route of routes) {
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
