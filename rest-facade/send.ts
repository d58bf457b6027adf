import { createHash } from 'node:crypto';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as giveWay } from 'node:timers/promises';
import { type AppError, fieldErrors } from '../src/platform/errors';
import { largeJson, ONE_GO } from '../src/platform/large-json';
import type { Session } from './backend';
import type { Reply } from './route';
import { snakeCase } from './wire/names';

const JSON_TYPE = 'application/json; charset=utf-8';

/** Unset fields are left out of a response, never null. Returns about how many characters are left. */
function dropNulls(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  let characters = 1;
  if (Array.isArray(value)) {
    for (const item of value) characters += dropNulls(item);
    return characters;
  }
  const fields = value as Record<string, unknown>;
  for (const key in fields) {
    const field = fields[key];
    if (field === null) fields[key] = undefined;
    else characters += key.length + dropNulls(field);
  }
  return characters;
}

export function toJson(answer: unknown): Buffer {
  dropNulls(answer);
  return Buffer.from(JSON.stringify(answer));
}

/** Like `toJson`, for an answer of any size. A large one waits for room, and lets other requests by. */
export function toBody(answer: unknown, session: Session): Buffer | Promise<Buffer> {
  const characters = dropNulls(answer);
  if (characters <= ONE_GO) return Buffer.from(JSON.stringify(answer));
  return session.makeRoomFor(characters).then(() => largeJson(answer));
}

export async function hashOf(body: Buffer): Promise<string> {
  const hash = createHash('sha256');
  for (let start = 0; start < body.length; start += ONE_GO) {
    if (start > 0) await giveWay();
    hash.update(body.subarray(start, start + ONE_GO));
  }
  return hash.digest('base64url');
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
export const eTagsHeld = ({ headers }: IncomingMessage) =>
  headers['if-none-match']?.split(',').map((tag) => tag.trim().replace(/^W\//, '')) ?? [];

export const matchesETag = (request: IncomingMessage, etag: string) =>
  eTagsHeld(request).some((tag) => tag === etag || tag === '*');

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
