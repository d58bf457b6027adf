import type { ApolloServer } from '@apollo/server';
import { expressMiddleware } from '@as-integrations/express5';
import type { RequestHandler } from 'express';
import { readBody } from '../../../rest-facade/read-body';
import { errorHeaders } from '../../../rest-facade/send';
import { Context } from '../../domain/kernel/context';
import type { Services } from '../../domain/kernel/services';
import type { HttpContext } from '../graphql/apollo';
import { toAppError, toGraphqlErrors } from '../graphql/errors';
import { readUploadRequest } from './graphql-upload';
import { originOf } from './origin';
import { logOf } from './request-log';

export function graphqlEndpoint(apollo: ApolloServer<HttpContext>, services: Services): RequestHandler {
  const serve = expressMiddleware(apollo, {
    context({ req: request, res: response }) {
      const ctx = new Context(services, originOf(request, services.urls, response));
      response.locals.ctx = ctx;
      return Promise.resolve({
        ctx,
        log: () => logOf(response),
        idempotencyKey: request.get('idempotency-key'),
      });
    },
  });

  return async (request, response, next) => {
    try {
      if (request.method !== 'POST') request.body = {};
      else if (request.headers['content-type']?.startsWith('multipart/form-data'))
        request.body = await readUploadRequest(request, response);
      else request.body = (await readBody(request)).value;
    } catch (error) {
      const refusal = toAppError(error, logOf(response));
      response.status(refusal.status).set({ ...errorHeaders(refusal), connection: 'close' });
      return void response.json({ errors: toGraphqlErrors(refusal, services.log) });
    }
    const { operationName } = (request.body ?? {}) as { operationName?: unknown };
    if (typeof operationName === 'string' && /^\w{1,100}$/.test(operationName))
      response.locals.operation = operationName;
    // Apollo's page brings its own policy, with the hosts that Sandbox loads from.
    response.removeHeader('content-security-policy');
    response.setHeader('cache-control', 'no-store');
    return serve(request, response, next);
  };
}
