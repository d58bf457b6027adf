import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { unescape } from 'node:querystring';
import type { Agent } from 'undici';
import { SECOND } from './clock';
import { VERSION } from './package';
import { flawInUrl, isAllowedHost, isPublicAddress } from './public-addresses';

export const REQUEST_TIMEOUT_MS = 10 * SECOND;
const MAX_REPLY_BYTES = 4096;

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
  const agent = (await loadAgents())[isAllowedHost(url, allowedHosts) ? 'open' : 'guarded'];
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
