import path from 'node:path';
import { type RequestHandler, Router } from 'express';
import { buildOpenApi } from '../../../rest-facade/openapi';
import { API_PREFIX, type Route } from '../../../rest-facade/route';
import { basePathOf, type Urls } from '../../platform/settings';
import { USER_HEADER } from './origin';

const page = (base: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Guildhall REST API</title>
<link rel="stylesheet" href="${base}/docs/swagger-ui.css">
<style>
  body { margin: 0 }
  #rights { position: sticky; z-index: 10; top: 0; margin: 0; padding: 10px 20px; background: #fdf4e2; color: #5c3406; font: 14px/1.4 system-ui, sans-serif }
</style>
<p id="rights" role="status"></p>
<div id="docs"></div>
<script src="${base}/docs/swagger-ui-bundle.js"></script>
<script src="${base}/docs/start.js"></script>
</html>`;

/** Swagger UI sends the cookie, so the page says whose it is, and holds each request to that. */
const start = (base: string) => `
fetch('${base}${API_PREFIX}/me')
  .then((answer) => (answer.ok ? answer.json() : undefined))
  .then((user) => {
    document.getElementById('rights').textContent = user
      ? '“Try it out” makes real changes as ' + user.name + ', who is signed in in this browser. Enter a key under Authorize to use its rights instead.'
      : '“Try it out” makes real changes with the rights of the key that you enter under Authorize. You are not signed in.';
    const requestInterceptor = (request) => {
      if (!user) request.credentials = 'omit';
      else if (!request.headers.Authorization) request.headers['${USER_HEADER}'] = encodeURIComponent(user.id);
      return request;
    };
    SwaggerUIBundle({ url: '${base}/openapi.json', dom_id: '#docs', docExpansion: 'none', validatorUrl: null, requestInterceptor });
  });`;

const POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/** Not the whole package: its own page loads a demo from another host. */
const fromPackage =
  (file: string): RequestHandler =>
  (_, response) =>
    response.sendFile(file, { root: path.dirname(require.resolve('swagger-ui-dist/package.json')) });

/** `/openapi.json`, and Swagger UI on it at `/docs`. */
export function apiDocs(routes: Route[], urls: Urls): Router {
  const base = basePathOf(urls);
  let description: string | undefined;
  return Router()
    .get('/openapi.json', (_, response) =>
      response
        .type('json')
        .send((description ??= JSON.stringify({ ...buildOpenApi(routes), servers: [{ url: base || '/' }] }))),
    )
    .get('/docs', (_, response) => response.set('content-security-policy', POLICY).send(page(base)))
    .get('/docs/start.js', (_, response) => response.type('js').send(start(base)))
    .get('/docs/swagger-ui.css', fromPackage('swagger-ui.css'))
    .get('/docs/swagger-ui-bundle.js', fromPackage('swagger-ui-bundle.js'));
}
