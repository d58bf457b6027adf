import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type AppError, fieldErrors } from '../src/platform/errors';
import type { Reply } from './route';
import { snakeCase } from './wire/names';

const JSON_TYPE = 'application/json; charset=utf-8';

/** Unset fields are left out of a response, never null. */
function dropNulls(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) return value.forEach(dropNulls);
  const fields = value as Record<string, unknown>;
  for (const key in fields) {
    const field = fields[key];
    if (field === null) fields[key] = undefined;
    else if (typeof field === 'object') dropNulls(field);
  }
}

export function toJson(answer: unknown): Buffer {
  dropNulls(answer);
  return Buffer.from(JSON.stringify(answer));
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: Buffer,
  headers: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, {
    'content-type': JSON_TYPE,
    'content-length': body.length,
    'cache-control': 'no-store',
    ...headers,
  });
  response.end(body);
}

/** `If-None-Match` may be a list, weak or `*`. */
export function matchesETag({ headers }: IncomingMessage, etag: string): boolean {
  const tags = headers['if-none-match']?.split(',').map((tag) => tag.trim().replace(/^W\//, ''));
  return !!tags?.some((tag) => tag === etag || tag === '*');
}

/** Sends what was read, or 304 if the client has it. */
export function sendRead(
  request: IncomingMessage,
  response: ServerResponse,
  etag: string,
  body: Buffer | undefined,
): void {
  const headers = { etag, 'cache-control': 'private, no-cache' };
  if (body && !matchesETag(request, etag)) sendJson(response, 200, body, headers);
  else response.writeHead(304, headers).end();
}

export async function sendReply(response: ServerResponse, { status, headers, body }: Reply): Promise<void> {
  response.writeHead(status, { 'cache-control': 'no-store', ...headers });
  if (body instanceof Readable) await pipeline(body, response);
  else response.end(body);
}

/** Gives the fields in an operation's error their REST names. */
export function inRestNames(error: AppError, names: Record<string, string> = {}): AppError {
  const { details } = error.facts;
  if (!details) return error;
  const known = new Map(Object.entries({ after: 'after_cursor', first: 'limit', ...names }));
  const rename = (part: string) => known.get(part) ?? (/^[a-z]/.test(part) ? snakeCase(part) : part);
  const renamed = fieldErrors(
    error.code,
    details.map(({ field, message }) => ({ field: field.split('.').map(rename).join('.'), message })),
  );
  Object.assign(renamed.facts, { ...error.facts, ...renamed.facts });
  return renamed;
}

function challengeOf({ code, status, bearerError, facts }: AppError): string | undefined {
  // An app proves who it is by its secret, and not by a token (RFC 6749, 5.2).
  if (status === 401 && facts.oauthError === 'invalid_client') return 'Basic realm="OAuth clients"';
  if (code === 'INSUFFICIENT_SCOPE') return 'Bearer error="insufficient_scope"';
  if (bearerError) return `Bearer error="${bearerError}"`;
  return status === 401 ? 'Bearer' : undefined;
}

export function errorHeaders(error: AppError): Record<string, string> {
  const { facts } = error;
  const challenge = challengeOf(error);
  return {
    ...(challenge && { 'www-authenticate': challenge }),
    ...(facts.retryAfter && { 'retry-after': String(facts.retryAfter) }),
  };
}

export function sendError(response: ServerResponse, error: AppError): void {
  if (response.headersSent) return void response.destroy();
  const { status, code, message, facts } = error;
  const { details, permission, projectId, oauthError } = facts;
  const oauth = oauthError && { error: oauthError, error_description: message };
  const body = { statusCode: status, code, message, details, permission, project_id: projectId, ...oauth };
  // What is left of a refused body is not worth reading just to keep the connection.
  sendJson(response, status, toJson(body), {
    ...errorHeaders(error),
    ...(status === 413 && { connection: 'close' }),
  });
}
