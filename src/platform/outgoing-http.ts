import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { unescape } from 'node:querystring';
import type { Agent, Response } from 'undici';
import { SECOND } from './clock';
import { VERSION } from './package';
import { flawInUrl, isAllowedHost, isPublicAddress } from './public-addresses';
import { MB } from './weight';

export const REQUEST_TIMEOUT_MS = 10 * SECOND;
const MAX_REPLY_BYTES = 4096;
const MAX_REDIRECTS = 5;

export interface Post {
  url: URL;
  body: string;
  headers?: Record<string, string>;
}

export interface Reply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** Its beginning. */
  body: string;
}

/** No reply, for a reason that is fit to show and holds no part of the URL. */
export interface NoReply {
  error: string;
}

class PrivateAddressError extends Error {}

/** The socket connects to the very addresses that are judged here, so a name cannot change its answer in between. */
const lookUpPublic: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }, (error, addresses) => {
    if (error) return callback(error, '');
    const usable = addresses.filter(({ address }) => isPublicAddress(address));
    if (!usable[0]) callback(new PrivateAddressError(), '');
    else if (options.all) callback(null, usable);
    else callback(null, usable[0].address, usable[0].family);
  });
};

let agents: Promise<Record<'open' | 'guarded', Agent>> | undefined;

const loadAgents = () =>
  (agents ??= import('undici').then(({ Agent }) => ({
    open: new Agent(),
    guarded: new Agent({ connect: { lookup: lookUpPublic } }),
  })));

const agentFor = async (url: URL, allowedHosts: readonly string[]) =>
  (await loadAgents())[isAllowedHost(url, allowedHosts) ? 'open' : 'guarded'];

/** Once the status has come, a body that is endless or breaks off changes nothing. */
async function beginningOf(body: AsyncIterable<Buffer>): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of body) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length >= MAX_REPLY_BYTES) break;
    }
  } catch {
    // What was read so far is all there is.
  }
  return bytes.toString('utf8', 0, MAX_REPLY_BYTES);
}

function loginOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}` };
}

function reasonOf(error: unknown): string {
  if (error instanceof PrivateAddressError) return 'The host has only private addresses.';
  const { code } = error as { code?: unknown };
  return `The connection failed${typeof code === 'string' ? ` (${code})` : ''}.`;
}

/** Posts JSON to a URL that a user gave. It follows no redirect, and reaches a private address only if allowed. */
export async function postJson(
  { url, body, headers }: Post,
  allowedHosts: readonly string[],
  { signal: stop, timeoutMs = REQUEST_TIMEOUT_MS }: { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<Reply | NoReply> {
  const flaw = flawInUrl(url, allowedHosts);
  if (flaw) return { error: `The URL ${flaw}.` };
  const agent = await agentFor(url, allowedHosts);
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const reply = await agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'user-agent': `Guildhall/${VERSION}`,
        ...loginOf(url),
        ...headers,
      },
      body,
      signal: stop ? AbortSignal.any([timeout, stop]) : timeout,
    });
    return { status: reply.statusCode, headers: reply.headers, body: await beginningOf(reply.body) };
  } catch (error) {
    return { error: timeout.aborted ? 'The receiver did not answer in time.' : reasonOf(error) };
  }
}

/** Why a download failed. It completes a sentence about what was asked for, and holds no part of the URL. */
interface NoDownload {
  problem: string;
}

/** Counts the bytes as they are unpacked, so that a small compressed answer cannot fill the memory either. */
async function bytesOf({ body }: Response, maxBytes: number): Promise<Buffer | NoDownload> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes)
      return { problem: `is larger than ${maxBytes < MB ? `${maxBytes / 1024} kB` : `${maxBytes / MB} MB`}` };
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Gets a URL that a user gave. Each redirect is judged as the URL itself is. */
export async function download(
  first: URL,
  allowedHosts: readonly string[],
  maxBytes: number,
  { followRedirects = true } = {},
): Promise<Buffer | NoDownload> {
  const { fetch } = await import('undici');
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  try {
    for (let url = first, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const flaw = flawInUrl(url, allowedHosts);
      if (flaw) return { problem: `leads to an address that is refused: one ${flaw}` };
      const response = await fetch(url.origin + url.pathname + url.search, {
        dispatcher: await agentFor(url, allowedHosts),
        headers: { 'user-agent': `Guildhall/${VERSION}`, ...loginOf(url) },
        redirect: 'manual',
        signal,
      });
      if (response.ok) return await bytesOf(response, maxBytes);
      await response.body?.cancel();
      const next = followRedirects && response.status < 400 && response.headers.get('location');
      if (!next) return { problem: `could not be fetched: its server answered ${response.status}` };
      url = new URL(next.replace(/^webcals?:/i, 'https:'), url);
    }
    return { problem: `redirects more than ${MAX_REDIRECTS} times` };
  } catch (error) {
    if (signal.aborted) return { problem: `did not arrive within ${REQUEST_TIMEOUT_MS / SECOND} seconds` };
    return { problem: `could not be fetched. ${reasonOf((error as Error).cause ?? error).slice(0, -1)}` };
  }
}
