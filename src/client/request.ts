import { type DocumentNode, print } from '@0no-co/graphql.web';
import { errorFrom, RefusedError, UnreachableError, type WireError } from './errors';

/** Where the service is, and who is calling. */
export interface Endpoint {
  /** The service's `PUBLIC_URL`. */
  url: string;
  /** An API key or an OAuth access token, or a function that gives the current one. The service's own pages have a cookie. */
  token?: string | (() => string | Promise<string>);
  /** Sent with each request, and in the stream's `connectionParams`. */
  headers?: Record<string, string>;
  /** How long a request may take. The default is 20 seconds. */
  timeoutMs?: number;
}

/** A document's text, or one that `gql.tada` or GraphQL Code Generator has typed. */
export type Operation<Data = unknown, Variables = Record<string, unknown>> =
  string | (DocumentNode & { __apiType?: (variables: Variables) => Data });

export const textOf = (operation: string | DocumentNode) =>
  typeof operation === 'string' ? operation : print(operation);

export const addressOf = ({ url }: Endpoint) => `${url.replace(/\/$/, '')}/graphql`;

export async function headersFor({ token, headers }: Endpoint): Promise<Record<string, string>> {
  const current = typeof token === 'function' ? await token() : token;
  return { ...headers, ...(current && { authorization: `Bearer ${current}` }) };
}

interface Answer {
  data?: unknown;
  errors?: WireError[];
}

/** Sends one operation, once. It throws a `RefusedError` or an `UnreachableError`, and nothing else. */
export async function request<Data, Variables>(
  endpoint: Endpoint,
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { idempotencyKey, signal }: { idempotencyKey?: string; signal?: AbortSignal } = {},
): Promise<Data> {
  const aborter = new AbortController();
  const abort = () => aborter.abort();
  // A function that renews the token may hang too.
  const givenUp = new Promise<undefined>((resolve) => (aborter.signal.onabort = () => resolve(undefined)));
  const timer = setTimeout(abort, endpoint.timeoutMs ?? 20_000);
  signal?.addEventListener('abort', abort);
  let status = 0;
  let answer: Answer | null;
  try {
    signal?.throwIfAborted();
    const response = await fetch(addressOf(endpoint), {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(await Promise.race([headersFor(endpoint), givenUp])),
        ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      },
      body: JSON.stringify({ query: textOf(operation), variables }),
      signal: aborter.signal,
    });
    status = response.status;
    answer = (await response.json()) as Answer | null;
  } catch (cause) {
    throw failureOf(status, cause);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
  if (answer?.errors?.[0]) throw errorFrom(answer.errors[0]);
  if (!answer?.data) throw failureOf(status);
  return answer.data as Data;
}

/** What a proxy refuses for its size or its content, it will refuse each time, and it must not hold up the rest. */
const PROXY_REFUSALS: Record<number, WireError> = {
  403: {
    message: 'Something between here and the service has refused this.',
    extensions: { code: 'BLOCKED' },
  },
  413: { message: 'The request is too large.', extensions: { code: 'PAYLOAD_TOO_LARGE' } },
};

/** For what is not an answer of the service's. */
function failureOf(status: number, cause?: unknown) {
  const refusal = PROXY_REFUSALS[status];
  return refusal ? new RefusedError(refusal) : new UnreachableError(undefined, { cause });
}
