import type { Request, RequestHandler, Response } from 'express';
import { readBody } from '../../../rest-facade/read-body';
import { errorHeaders, sendJson, toJson } from '../../../rest-facade/send';
import { Context } from '../../domain/kernel/context';
import type { Services } from '../../domain/kernel/services';
import type { Session } from '../../mcp/session';
import { AppError, invalid } from '../../platform/errors';
import type { Urls } from '../../platform/settings';
import { toAppError } from '../graphql/errors';
import { perform } from '../graphql/perform';
import type { Variables } from '../graphql/variables';
import { originOf } from './origin';
import { logOf } from './request-log';
import { closeOnceSent, memoryFor } from './request-memory';
import { operationOf } from './rest-sessions';

/** Only the revision of March 2025 has batches. One counts as one request. */
const MAX_BATCH = 10;

/** MCP asks this of every server. Clients that are not pages in a browser send no `Origin`. */
function checkOrigin({ headers: { origin } }: Request, { urls, settings }: Services): void {
  if (!origin || [new URL(urls.base).origin, ...(settings.CORS_ORIGINS ?? [])].includes(origin)) return;
  throw new AppError(
    'MISSING_PERMISSION',
    'A page can call this only if its origin is listed in CORS_ORIGINS.',
  );
}

/** Tells a client where to start OAuth, and what to ask for. */
const challengeOf = ({ bearerError }: AppError, { base }: Urls) =>
  `Bearer ${bearerError ? `error="${bearerError}", ` : ''}resource_metadata="${base}/.well-known/oauth-protected-resource/mcp", scope="read write"`;

/** For what is refused before any message is handled. */
function refuse(response: Response, refusal: AppError, urls: Urls): void {
  if (response.headersSent) return void response.destroy();
  const { status, code, message } = refusal;
  const body = { jsonrpc: '2.0', error: { code: -32000, message, data: { code } } };
  sendJson(response, status, toJson(body), {
    ...errorHeaders(refusal),
    ...(status === 401 && { 'www-authenticate': challengeOf(refusal, urls) }),
    ...(status === 413 && { connection: 'close' }),
  });
}

async function messagesOf(request: Request): Promise<unknown> {
  const body = request.method === 'POST' ? (await readBody(request)).value : undefined;
  if (Array.isArray(body) && body.length > MAX_BATCH) throw invalid('body', `may hold ${MAX_BATCH} messages`);
  return body;
}

const sessionOf = (ctx: Context, response: Response): Session => ({
  now: ctx.now,
  baseUrl: ctx.services.urls.base,
  async execute(document, variables) {
    // To GraphQL's compiled variables a key without a value would be a null, which clears a field.
    const given = JSON.parse(JSON.stringify(variables)) as Variables;
    const { data, errors } = await perform(ctx, operationOf(document), given);
    if (errors) throw toAppError(errors[0], logOf(response));
    return data as never;
  },
  refusalOf: (error) => toAppError(error, logOf(response)),
  noteTool: (name) => (response.locals.operation = name),
});

/** Connects the MCP server to the schema. It takes a bearer token, and never the browser's cookie. */
export const mcpEndpoint =
  (services: Services): RequestHandler =>
  async (request, response) => {
    const origin = Object.assign(originOf(request, services.urls, response), {
      source: 'MCP',
      session: undefined,
    } as const);
    const ctx = (response.locals.ctx = new Context(services, origin));
    const memory = (ctx.memory = memoryFor(services, request));
    try {
      checkOrigin(request, services);
      await ctx.identify();
      ctx.requireScope();
      const messages = await messagesOf(request);
      memory.admit(origin);
      // Most nodes never meet an assistant, and need not load the SDK.
      const { serveMcp } = await import('../../mcp/server.js');
      await serveMcp(sessionOf(ctx, response), request, response, messages);
    } catch (error) {
      refuse(response, toAppError(error, logOf(response)), services.urls);
    } finally {
      closeOnceSent(memory, response);
    }
  };
