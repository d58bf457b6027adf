import type { RequestHandler } from 'express';
import type { Urls } from '../../platform/settings';

/** A CDN with a host of its own serves the CDN's paths at its root, and nothing else. */
export const cdnHost =
  (urls: Urls): RequestHandler =>
  (request, _response, next) => {
    const isOwnHost = !urls.cdn.startsWith(`${urls.base}/`);
    if (isOwnHost && request.host === new URL(urls.cdn).host) request.url = `/cdn${request.url}`;
    next();
  };
