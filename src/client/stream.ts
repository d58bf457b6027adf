import type { ResultOf } from 'gql.tada';
import { type Client, createClient, MessageType } from 'graphql-ws';
import { errorFrom, UnreachableError, type WireError } from './errors';
import { graphql } from './graphql';
import {
  COWORKER,
  DOCUMENT,
  EVENT,
  LABEL,
  MEMBER,
  MILESTONE,
  PROJECT,
  ROLE,
  TASK,
  TEAM,
  TOPIC,
} from './records';
import { addressOf, type Endpoint, headersFor, textOf } from './request';

export const CHANGES = graphql(
  `
    subscription Changes($guildId: ID!, $after: String!) {
      changes(guildId: $guildId, after: $after) {
        cursor
        type
        entityId
        projectId
        actorId
        fields {
          field
        }
        task {
          ...Task
        }
        reorderedTasks {
          ...Task
        }
        node {
          ...Project
          ...Label
          ...Milestone
          ...Member
          ...Role
          ...Team
          ...Coworker
          ...Topic
          ...Document
          ...Event
        }
      }
    }
  `,
  [TASK, PROJECT, LABEL, MILESTONE, MEMBER, ROLE, TEAM, COWORKER, TOPIC, DOCUMENT, EVENT],
);

export type Change = ResultOf<typeof CHANGES>['changes'];

export interface SocketEndpoint extends Endpoint {
  /** The class to open sockets with, if not the platform's own. */
  WebSocket?: unknown;
}

interface Listener {
  onOpen(socket: Client): void;
  onChange(change: Change): void;
}

interface Socket {
  close(code: number): void;
  /** Only in Node. */
  terminate?(): void;
}

type SocketClass = new (url: string, protocol: string) => Socket;

const platform = globalThis as { WebSocket?: unknown };

const PING_EVERY_MS = 15_000;
const PATIENCE_MS = 10_000;

/**
 * Follows a guild's changes over one socket, and rejects when that ends. It resolves at the signal, or if a change came
 * incomplete. It never reconnects by itself, since the caller knows better from where to resume.
 */
export async function followChanges(
  endpoint: SocketEndpoint,
  variables: { guildId: string; after: string },
  signal: AbortSignal,
  listener: Listener,
): Promise<'stopped' | 'incomplete'> {
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let hasEnded = false;
  const opened: Socket[] = [];
  const socket: Client = createClient({
    url: addressOf(endpoint).replace(/^http/, 'ws'),
    webSocketImpl: class extends ((endpoint.WebSocket ?? platform.WebSocket) as SocketClass) {
      constructor(url: string, protocol: string) {
        super(url, protocol);
        opened.push(this);
      }
    },
    connectionParams: () => headersFor(endpoint),
    retryAttempts: 0,
    keepAlive: PING_EVERY_MS,
    connectionAckWaitTimeout: PATIENCE_MS,
    on: {
      // A connection that a sleeping laptop or a proxy dropped stays silent for minutes.
      connecting: () => expectWord(),
      ping: (received) => received || expectWord(),
      message({ type }) {
        if (type === MessageType.Pong || type === MessageType.ConnectionAck) expectNothing();
        // The next ping is only sent once this one is answered.
        else if (deadline) expectWord();
      },
      connected: () => hasEnded || listener.onOpen(socket),
    },
  });
  let stop = () => {};
  let lose = () => {};
  function expectNothing() {
    clearTimeout(deadline);
    deadline = undefined;
  }
  function expectWord() {
    expectNothing();
    deadline = setTimeout(() => lose(), PATIENCE_MS);
  }

  try {
    return await new Promise((resolve, reject) => {
      stop = () => resolve('stopped');
      lose = () => reject(new UnreachableError());
      signal.addEventListener('abort', stop);
      socket.subscribe<{ changes: Change }>(
        { query: textOf(CHANGES), variables },
        {
          next({ data, errors }) {
            if (hasEnded || signal.aborted) return;
            hasEnded = !data || !!errors;
            if (data && !errors) listener.onChange(data.changes);
            else resolve('incomplete');
          },
          error: (error) => (Array.isArray(error) ? reject(errorFrom(error[0] as WireError)) : lose()),
          complete: lose,
        },
      );
    });
  } finally {
    hasEnded = true;
    expectNothing();
    signal.removeEventListener('abort', stop);
    Promise.resolve(socket.dispose()).catch(() => undefined);
    // The library waits for the other end to answer, and so a silent one would keep Node alive.
    for (const each of opened) {
      if (each.terminate) each.terminate();
      else each.close(1000);
    }
  }
}
