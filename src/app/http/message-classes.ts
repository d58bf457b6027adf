import { IncomingMessage, ServerResponse } from 'node:http';
import type { Express } from 'express';

/**
 * Server options that make requests and responses with Express's prototypes from the start. Express otherwise swaps
 * the prototype of each one, which throws away what the engine has learnt of them and slows all of Node's HTTP code.
 */
export function messageClassesOf(app: Express) {
  class Request extends IncomingMessage {}
  class Response<R extends IncomingMessage> extends ServerResponse<R> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
  return { IncomingMessage: Request, ServerResponse: Response };
}
