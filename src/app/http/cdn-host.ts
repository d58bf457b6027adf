import type { RequestHandler } from 'express';
import { allRoutes } from '../../../rest-facade/facade';
import type { Urls } from '../../platform/settings';

const pathOf = (url: URL) => url.pathname.replace(/\/$/, '');

/**
 * The CDN's routes live under `/cdn`; this leads `CDN_URL` there. A CDN with a host of its own serves its paths and
 * nothing else. On the service's host it may have any path.
 */
export function cdnHost(urls: Urls): RequestHandler {
  if (urls.cdn === `${urls.base}/cdn`) return (_request, _response, next) => next();
  const [base, cdn] = [new URL(urls.base), new URL(urls.cdn)];
  const isOwnHost = cdn.host !== base.host;
  // The path of `PUBLIC_URL` has been taken off by now, on any host.
  const isUnderBase = `${pathOf(cdn)}/`.startsWith(`${pathOf(base)}/`);
  const prefix = pathOf(cdn).slice(isUnderBase ? pathOf(base).length : 0);
  const starts = allRoutes().flatMap((route) => (route.base === 'cdn' ? route.path.split('{', 1) : []));

  return (request, _response, next) => {
    const { url, host = '' } = request;
    const rest = url.startsWith(`${prefix}/`) ? url.slice(prefix.length) : undefined;
    if (!isOwnHost) {
      if (starts.some((start) => rest?.startsWith(start))) request.url = `/cdn${rest}`;
    } else if (URL.parse(`${cdn.protocol}//${host}`)?.host === cdn.host) request.url = `/cdn${rest ?? url}`;
    next();
  };
}
