import type { IncomingMessage, Server } from 'node:http';
import { allRoutes, fullPath } from '../../../rest-facade/facade';
import { basePathOf, type Urls } from '../../platform/settings';
import { PAGES } from './pages';

const OTHER_PATHS = ['/graphql', '/mcp', '/docs', '/assets', '/metrics', '/healthz', '/readyz'];

const isUnder = (url: string, base: string) =>
  url.startsWith(base) && /^($|[/?])/.test(url.slice(base.length));

/**
 * Takes the path of `PUBLIC_URL` off each request, unless the proxy has done so. Under a path that is also one of the
 * service's own, such as `/docs`, the two cannot be told apart, and it is left to the proxy.
 */
export function serveUnderBasePath(server: Server, urls: Urls): void {
  const base = basePathOf(urls);
  if (!base) return;
  const isAmbiguous = [...allRoutes().map(fullPath), ...PAGES, ...OTHER_PATHS].some((path) =>
    isUnder(path, base),
  );

  function strip(request: IncomingMessage): void {
    const { url = '' } = request;
    // RFC 8414 and RFC 9728 put the path after the well-known name.
    const [, wellKnown, rest = ''] = /^(\/\.well-known\/[^/]+)(.*)/.exec(url) ?? [];
    if (wellKnown && [base, `${base}/mcp`].includes(rest)) request.url = wellKnown + rest.slice(base.length);
    else if (!isAmbiguous && isUnder(url, base)) request.url = url.slice(base.length).replace(/^\/?/, '/');
  }
  server.prependListener('request', strip).prependListener('upgrade', strip);
}
