import { readFile } from 'node:fs/promises';
import path from 'node:path';
import express, { Router } from 'express';
import { PACKAGE_ROOT } from '../../platform/package';
import { basePathOf, type Urls } from '../../platform/settings';
import { SANDBOX_EXAMPLE } from '../graphql/apollo';

const BUILT = path.join(PACKAGE_ROOT, 'dist/graphiql');

/** Its editor writes styles of its own. */
const POLICY =
  "default-src 'self'; img-src 'self' data:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";

/** Sandbox comes from Apollo's hosts. This script comes first in its page, and leaves for GraphiQL if they fail. */
export const withWayToGraphiql = (sandboxPage: string, urls: Urls) =>
  sandboxPage.replace(
    '<head>',
    () => `<head><script src="${basePathOf(urls)}/graphiql/from-sandbox.js"></script>`,
  );

/** GraphiQL at `/graphiql`, for where Sandbox cannot load. It asks no other host for anything. */
export function graphiql(urls: Urls): Router {
  return Router()
    .get('/graphiql', async (_, response) => {
      const html = await readFile(path.join(BUILT, 'index.html'), 'utf8');
      response.set({ 'content-security-policy': POLICY, 'cache-control': 'no-store' }).send(
        html
          .replaceAll('="./', () => `="${basePathOf(urls)}/graphiql/`)
          .replace('BASE_PATH', () => basePathOf(urls))
          .replace('FIRST_QUERY', encodeURIComponent(SANDBOX_EXAMPLE)),
      );
    })
    .get('/graphiql/from-sandbox.js', (_, response) => response.sendFile('from-sandbox.js', { root: BUILT }))
    .use(
      '/graphiql/assets',
      express.static(path.join(BUILT, 'assets'), { immutable: true, maxAge: '1y', redirect: false }),
    );
}
