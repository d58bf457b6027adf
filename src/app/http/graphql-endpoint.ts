import { type ApolloServer, HeaderMap } from '@apollo/server';
import type { Request, RequestHandler, Response } from 'express';
import { readBody } from '../../../rest-facade/read-body';
import { errorHeaders } from '../../../rest-facade/send';
import { Context, type Origin } from '../../domain/kernel/context';
import type { MemoryAccount } from '../../domain/kernel/memory/memory-account';
import type { Services } from '../../domain/kernel/services';
import type { HttpContext } from '../graphql/apollo';
import { toAppError, toGraphqlErrors } from '../graphql/errors';
import type { CostBudget } from '../graphql/operation-cost';
import { withWayToGraphiql } from './graphiql';
import { type Answer, answerBatch } from './graphql-batch';
import { readUploadRequest } from './graphql-upload';
import { originOf } from './origin';
import { logOf } from './request-log';
import { closeOnceSent, memoryFor } from './request-memory';

async function bodyOf(request: Request, response: Response): Promise<unknown> {
  if (request.method !== 'POST') return {};
  if (request.headers['content-type']?.startsWith('multipart/form-data'))
    return readUploadRequest(request, response);
  return (await readBody(request)).value;
}

function headersFor(request: Request, { authorization, session }: Origin): HeaderMap {
  const headers = new HeaderMap(
    Object.entries(request.headers).map(([name, value]) => [name, String(value)]),
  );
  // Apollo refuses what another site could make a browser send. No site can add a token, and a read without the
  // cookie acts for nobody.
  if (authorization || (request.method === 'GET' && !session))
    headers.set('apollo-require-preflight', 'true');
  return headers;
}

export function graphqlEndpoint(apollo: ApolloServer<HttpContext>, services: Services): RequestHandler {
  async function answerRequest(request: Request, response: Response, memory: MemoryAccount): Promise<Answer> {
    const body = await bodyOf(request, response);
    const { operationName } = (body ?? {}) as { operationName?: unknown };
    if (typeof operationName === 'string' && /^\w{1,100}$/.test(operationName))
      response.locals.operation = operationName;
    const origin = originOf(request, services.urls, response);
    const head = {
      method: request.method,
      headers: headersFor(request, origin),
      search: /\?.*/.exec(request.url)?.[0] ?? '',
    };

    async function answerOne(operation: unknown, budget?: CostBudget): Promise<Answer> {
      const ctx = (response.locals.ctx = new Context(services, origin));
      ctx.memory = memory;
      let large: Buffer | undefined;
      const context = {
        ctx,
        log: () => logOf(response),
        idempotencyKey: request.get('idempotency-key'),
        budget,
        takeLarge: (json: Buffer) => (large = json),
      };
      const {
        status = 200,
        headers,
        body,
      } = await apollo.executeHTTPGraphQLRequest({
        httpGraphQLRequest: { ...head, body: operation },
        context: () => Promise.resolve(context),
      });
      if (body.kind !== 'complete') throw new Error('No operation of ours is answered in parts.');
      const isSandbox = headers.get('content-type')?.startsWith('text/html');
      return {
        status,
        headers,
        text: isSandbox ? withWayToGraphiql(body.string, services.urls) : (large ?? body.string),
      };
    }

    return Array.isArray(body) ? answerBatch(body, answerOne) : answerOne(body);
  }

  return async (request, response) => {
    const memory = memoryFor(services, request);
    try {
      const { status, headers, text } = await answerRequest(request, response, memory);
      // Apollo's page brings its own policy, with the hosts that Sandbox loads from.
      response.removeHeader('content-security-policy');
      response.setHeaders(headers).setHeader('cache-control', 'no-store').status(status).end(text);
    } catch (error) {
      const refusal = toAppError(error, logOf(response));
      response.status(refusal.status).set({ ...errorHeaders(refusal), connection: 'close' });
      response.json({ errors: toGraphqlErrors(refusal, services.log) });
    } finally {
      closeOnceSent(memory, response);
    }
  };
}
