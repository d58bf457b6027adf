import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import express, { type RequestHandler, Router } from 'express';
import helmet from 'helmet';
import type { Services } from '../../domain/kernel/services';
import { PACKAGE_ROOT } from '../../platform/package';
import { basePathOf } from '../../platform/settings';

const BUILT = path.join(PACKAGE_ROOT, 'dist/web');

/** The paths of `src/web/shell/places.ts`. Those of the second list may have an id after them. */
const PLACES = [
  'my-work',
  'tasks',
  'timeline',
  'milestones',
  'calendar',
  'assistant',
  'insights',
  'activity',
  'start',
];
const PLACES_WITH_ID = ['inbox', 'views', 'tickets', 'documents', 'topics', 'files', 'import'];

/** The addresses that `src/web/app.tsx` has a page for. Each is a route of its own, so the log shows no token. */
export const PAGES = [
  '/',
  '/g/:guildId',
  '/g/:guildId/project/:projectId',
  '/g/:guildId/task/:idOrNumber',
  '/g/:guildId/settings/:section',
  ...[...PLACES, ...PLACES_WITH_ID].map((place) => `/g/:guildId/${place}`),
  ...PLACES_WITH_ID.map((place) => `/g/:guildId/${place}/:id`),
  '/sign-in',
  '/sign-in/:token',
  '/invite/:token',
  '/account',
  '/account/:section',
  '/book/:calendarKey',
  '/booking/:requestId',
  '/doc/:id',
  '/oauth/consent',
];

/** A person who follows a broken link gets a page. Programs, and all under the API's paths, get the JSON error. */
const notFoundPage: RequestHandler = ({ method, path, headers }, response, next) => {
  if (method !== 'GET' || !headers.accept?.includes('text/html') || /^\/(consumer|cdn)\b/.test(path))
    return next('router');
  response.status(404);
  next();
};

const headers = helmet({
  contentSecurityPolicy: false,
  // Whoever ends TLS knows which hosts have it.
  strictTransportSecurity: false,
  xFrameOptions: { action: 'deny' },
  // Paths hold tokens, so a referrer names the host at most.
  referrerPolicy: { policy: 'strict-origin' },
});

/** Nothing but the service's own files may load or run. Images may also come from its CDN address, or from anywhere. */
const policyFor = ({ urls }: Services, nonce: string, anyImage: boolean) =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "font-src 'self'",
    `img-src 'self' ${new URL(urls.cdn).origin}${anyImage ? ' https: data:' : ''}`,
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

/** The built pages: one document for every address, and the files that it loads. */
export function pages(services: Services): Router {
  const page: RequestHandler = async (request, response) => {
    const html = await readFile(path.join(BUILT, 'index.html'), 'utf8').catch(() => undefined);
    if (!html)
      return void response.status(503).type('text').send('The pages are not built. Run `npm run build`.');
    const nonce = randomBytes(16).toString('base64url');
    const base = basePathOf(services.urls);
    // The build names its files relative to the root, and a page may lie deeper.
    const placed = html.replaceAll('="./', () => `="${base}/`).replace('BASE_PATH', () => base);
    // A public document shows the images that its author put there, and its page holds nothing else.
    const policy = policyFor(services, nonce, request.path.startsWith('/doc/'));
    response
      .set({ 'content-security-policy': policy, 'cache-control': 'no-store' })
      .send(placed.replaceAll('CSP_NONCE', nonce));
  };

  const router = Router();
  for (const address of PAGES) router.get(address, headers, page);
  return router
    .get('/favicon.svg', express.static(BUILT, { maxAge: '1d' }))
    .get('/assets/*file', express.static(BUILT, { immutable: true, maxAge: '1y' }))
    .use(notFoundPage, headers, page);
}
