import path from 'node:path';
import { type RequestHandler, Router } from 'express';
import { buildOpenApi } from '../../../rest-facade/openapi';
import type { Route } from '../../../rest-facade/route';
import { basePathOf, type Urls } from '../../platform/settings';

const page = (base: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Guildhall REST API</title>
<link rel="stylesheet" href="${base}/docs/swagger-ui.css">
<div id="docs"></div>
<script src="${base}/docs/swagger-ui-bundle.js"></script>
<script src="${base}/docs/start.js"></script>
</html>`;

const start = (base: string) =>
  `SwaggerUIBundle({ url: "${base}/openapi.json", dom_id: '#docs', docExpansion: 'none', validatorUrl: null });`;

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
