import { request } from 'node:http';

/** Sends a request and counts its answer's bytes, keeping only the start. A connection that is closed gives status 0. */
export function send(server, path, { as, method, body } = {}) {
  const headers = {
    ...(as && { authorization: as.authorization }),
    ...(body && { 'content-type': 'application/json' }),
  };
  return new Promise((resolve) => {
    const sent = request(
      server.url + path,
      { method: method ?? (body ? 'POST' : 'GET'), headers },
      (response) => {
        const answer = { status: response.statusCode, headers: response.headers, bytes: 0, start: '' };
        response.on('data', (chunk) => {
          if (answer.bytes === 0) answer.start = chunk.toString('utf8', 0, 300);
          answer.bytes += chunk.length;
        });
        response.on('close', () => resolve(response.complete ? answer : { status: 0 }));
      },
    );
    sent.on('error', () => resolve({ status: 0 }));
    sent.end(body && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  });
}

export const rest = (server, path, options) => send(server, `/consumer/v1${path}`, options);

export const graphql = (server, query, as, variables) =>
  send(server, '/graphql', { as, body: { query, variables } });

export function served(answer, leastBytes = 0) {
  if (
    answer.status < 200 ||
    answer.status > 299 ||
    answer.start.startsWith('{"errors"') ||
    answer.bytes < leastBytes
  )
    throw new Error(`Not served: ${answer.status}, ${answer.bytes} bytes, ${answer.start}`);
}

export function servedOrToldToWait(answer) {
  if (answer.status !== 429 || !answer.headers['retry-after']) served(answer);
}
