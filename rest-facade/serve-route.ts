import type { Request, Response } from 'express';
import { AppError, notFound } from '../src/platform/errors';
import { digest } from '../src/platform/secrets';
import type { Settings } from '../src/platform/settings';
import { validate } from '../src/platform/validation';
import type { AnswerCache } from './answer-cache';
import type { Session } from './backend';
import { mayBeLarge, readBody } from './read-body';
import { type Call, Reply, type Route } from './route';
import { etagOf, inRestNames, matchesETag, sendJson, sendRead, sendReply, toBody } from './send';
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

async function run({ route, path, request, session, settings }: Exchange): Promise<unknown> {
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

  const data = await session.execute(route.document, route.variables(call)).catch((error: unknown) => {
    throw error instanceof AppError ? inRestNames(error, route.names) : error;
  });
  if (!route.answer) return undefined;
  return (await route.answer(data, call)) ?? Promise.reject(noSuchRecord(route));
}

function asOAuthError(error: unknown): never {
  if (error instanceof AppError && [400, 413, 415].includes(error.status))
    error.facts.oauthError ??= 'invalid_request';
  throw error;
}

async function serveCached(exchange: Exchange, guildId: string): Promise<void> {
  const { request, response, session, cache } = exchange;
  const etag = `"${digest((await session.stamp(guildId)) + request.originalUrl)}"`;
  // `*` asks whether the record exists, which only a read can tell.
  const clientHasIt = matchesETag(request, etag) && !request.headers['if-none-match']?.includes('*');
  const known = cache.get(etag);
  if (known ?? clientHasIt) return sendRead(request, response, etag, known);

  const body = await toBody(await run(exchange), session);
  if (cache.isWorthKeeping(etag) && !(await session.hasMoved(guildId))) cache.keep(etag, body);
  sendRead(request, response, etag, body);
}

async function answerRequest(exchange: Exchange): Promise<void> {
  const { route, path, request, response, session } = exchange;
  const mayBeRepeat = route.deletesGuild && request.headers['idempotency-key'];
  if (!route.public) await session.admit(mayBeRepeat ? undefined : path.guildId);
  if (Object.values(path).some((value) => value.includes('\0'))) throw noSuchRecord(route);
  if (route.cached && path.guildId) return serveCached(exchange, path.guildId);

  const answer = await (route.oauthErrors ? run(exchange).catch(asOAuthError) : run(exchange));
  if (answer instanceof Reply) return sendReply(response, answer);
  if (answer === undefined) return void response.writeHead(route.status).end();
  const body = await toBody(answer, session);
  if (route.method === 'GET' && path.guildId) sendRead(request, response, await etagOf(body), body);
  else sendJson(response, route.status, body);
}

export const serveRoute = (exchange: Exchange): Promise<void> =>
  answerRequest(exchange).finally(() => exchange.session.close());
