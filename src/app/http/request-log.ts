import { randomUUID } from 'node:crypto';
import type { RequestHandler, Response } from 'express';
import type { Context } from '../../domain/kernel/context';
import type { Log } from '../../platform/log';
import type { Metrics } from '../metrics';

/** What handlers leave in `response.locals` for the log. */
export interface RequestFacts {
  log: Log;
  requestId: string;
  /** The path's pattern. The path itself may hold a key or a token, and is never logged. */
  route?: string;
  operation?: string;
  ctx?: Context;
}

const factsOf = (response: Response) => response.locals as RequestFacts;

/** A logger whose lines carry the request's id. */
export const logOf = (response: Response) =>
  factsOf(response).log.child({ requestId: factsOf(response).requestId });

/** Gives each request an id, or keeps a proxy's, and logs and counts it when it ends. */
export const logRequests =
  (log: Log, metrics: Metrics): RequestHandler =>
  (request, response, next) => {
    const given = request.headers['x-request-id'];
    const requestId = typeof given === 'string' && /^[\w.:-]{1,100}$/.test(given) ? given : randomUUID();
    const start = performance.now();
    Object.assign(response.locals, { log, requestId });
    response.setHeader('x-request-id', requestId);
    response.on('close', () => {
      const {
        route = (request.route as { path?: string } | undefined)?.path,
        operation,
        ctx,
      } = factsOf(response);
      const ms = Math.round((performance.now() - start) * 10) / 10;
      const status = response.writableFinished ? response.statusCode : 499;
      const line = { requestId, method: request.method, route, operation, status, ms, userId: ctx?.userId };
      log.info(line, 'request');
      metrics.observe(line);
    });
    next();
  };
