import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { until } from './waiting';

export const CHANGES = `subscription ($guildId: ID!, $projectId: ID, $after: String) {
  changes(guildId: $guildId, projectId: $projectId, after: $after) {
    cursor type entityId projectId actorId task { id text }
  }
}`;

const open = new Set();

export const closeStreams = () => Promise.all([...open].map((stream) => stream.close()));

/** A subscription through the unmodified graphql-ws client. It collects `changes`, and `end` once it is over. */
export class Stream {
  changes = [];
  /** `{ errors }`, `{ code }` of a closed socket, or `{}` if it completed. */
  end;

  constructor(baseUrl, { authorization, headers }, query, variables) {
    this.client = createClient({
      url: `${baseUrl.replace('http', 'ws')}/graphql`,
      webSocketImpl: class extends WebSocket {
        constructor(url, protocols) {
          super(url, protocols, { headers });
        }
      },
      connectionParams: { authorization },
      retryAttempts: 0,
    });
    this.client.subscribe(
      { query, variables },
      {
        next: (result) => this.changes.push(result.errors ? result : result.data.changes),
        error: (error) => (this.end = Array.isArray(error) ? { errors: error } : { code: error.code }),
        complete: () => (this.end ??= {}),
      },
    );
    open.add(this);
  }

  get types() {
    return this.changes.map(({ type }) => type);
  }

  /** Waits for a number of changes, or for one that matches, and returns all so far. */
  async received(wanted) {
    const has = () =>
      typeof wanted === 'number' ? this.changes.length >= wanted : this.changes.some(wanted);
    await until(() => has() || this.end);
    if (!has()) throw new Error(`The stream ended early: ${JSON.stringify(this.end)}`);
    return this.changes;
  }

  ended() {
    return until(() => this.end);
  }

  async close() {
    open.delete(this);
    await Promise.resolve(this.client.dispose()).catch(() => {});
  }
}
