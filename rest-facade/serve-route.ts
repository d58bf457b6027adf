import type { Request, Response } from 'express';
import { AppError, notFound } from '../src/platform/errors';
import { digest } from '../src/platform/secrets';
import type { Settings } from '../src/platform/settings';
import { validate } from '../src/platform/validation';
import type { AnswerCache } from './answer-cache';
import type { Session } from './backend';
import { mayBeLarge, readBody } from './read-body';
import { type Call, Reply, type Route } from './route';
import { eTagsHeld, hashOf, inRestNames, sendJson, sendRead, sendReply, toBody } from './send';
import { asPrecondition, bothOf, versionedETag, versionWanted } from './versions';
import { subjectOf } from './wire/names';

export interface Exchange {
  route: Route;
  path: Record<string, string>;
  request: Request;
  response: Response;
  session: Session;
  settings: Settings;
  cache: AnswerCache;
}

/** Refuses with what the last id in the route's path stands for. */
const noSuchRecord = ({ parameters }: Route) =>
  notFound(Object.keys(parameters).map(subjectOf).findLast(Boolean) ?? 'record');

async function run({ route, path, request, session, settings }: Exchange) {
  const query = route.query && validate(route.query, request.query, 'query');
  const largeBytes = route.largeBytes && mayBeLarge(request) ? route.largeBytes : 0;
  if (largeBytes) {
    const empty: Call = { path, fields: { ...query }, rawBody: '', request, session, settings };
    await session.execute(route.document, route.variables(empty));
  }
  const { text: rawBody = '', value } =
    route.body || route.accepts
      ? await readBody(request, route.accepts, { parse: !!route.body, largeBytes })
      : { value: undefined };
  const body = route.body && value !== undefined ? validate(route.body, value, 'body') : undefined;
  const call: Call = { path, fields: { ...query, ...body }, rawBody, request, session, settings };

  const isConditional = route.versioned && request.headers['if-match'];
  const version = isConditional ? versionWanted(request) : undefined;
  if (version !== undefined) call.fields.expected_version = bothOf(version, call.fields.expected_version);

  const data = await session.execute(route.document, route.variables(call)).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    throw inRestNames(isConditional ? asPrecondition(error) : error, route.names);
  });
  const answer: unknown = await route.answer?.(data, call);
  if (route.answer && (answer === undefined || answer === null)) throw noSuchRecord(route);
  return {
    answer,
    status: route.created?.(data) ? 201 : route.status,
    version: route.versioned ? (answer as { version: number } | undefined)?.version : undefined,
  };
}

function asOAuthError(error: unknown): never {
  if (error instanceof AppError && [400, 413, 415].includes(error.status))
    error.facts.oauthError ??= 'invalid_request';
  throw error;
}

async function serveCached(exchange: Exchange, guildId: string): Promise<void> {
  const { request, response, session, cache } = exchange;
  const hash = digest((await session.stamp(guildId)) + request.originalUrl);
  const known = cache.get(hash);
  if (known) return sendRead(request, response, known.etag, known.body);
  const held = eTagsHeld(request).find((etag) => etag.endsWith(`${hash}"`));
  if (held) return sendRead(request, response, held, undefined);

  const { answer, version } = await run(exchange);
  const [etag, body] = [versionedETag(version, hash), await toBody(answer, session)];
  if (cache.isWorthKeeping(hash) && !(await session.hasMoved(guildId))) cache.keep(hash, { etag, body });
  sendRead(request, response, etag, body);
}

async function answerRequest(exchange: Exchange): Promise<void> {
  const { route, path, request, response, session } = exchange;
  const mayBeRepeat = route.deletesGuild && request.headers['idempotency-key'];
  if (!route.public) await session.admit(mayBeRepeat ? undefined : path.guildId);
  if (Object.values(path).some((value) => value.includes('\0'))) throw noSuchRecord(route);
  if (route.cached && path.guildId) return serveCached(exchange, path.guildId);

  const { answer, status, version } = await (route.oauthErrors
    ? run(exchange).catch(asOAuthError)
    : run(exchange));
  if (answer instanceof Reply) return sendReply(response, answer);
  if (answer === undefined) return void response.writeHead(status).end();
  const body = await toBody(answer, session);
  const isRead = route.method === 'GET' && path.guildId;
  if (!isRead && version === undefined) return sendJson(response, status, body);
  const etag = versionedETag(version, await hashOf(body));
  if (isRead) sendRead(request, response, etag, body);
  else sendJson(response, status, body, { etag });
}

export const serveRoute = (exchange: Exchange): Promise<void> =>
  answerRequest(exchange).finally(() => exchange.session.close());
