import type { ResultOf } from 'gql.tada';
import { createClient } from 'graphql-ws';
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
  onOpen(): void;
  onChange(change: Change): void;
}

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
  const socket = createClient({
    url: addressOf(endpoint).replace(/^http/, 'ws'),
    webSocketImpl: endpoint.WebSocket,
    connectionParams: () => headersFor(endpoint),
    retryAttempts: 0,
    keepAlive: PING_EVERY_MS,
    connectionAckWaitTimeout: PATIENCE_MS,
    on: {
      // A connection that a sleeping laptop or a proxy dropped stays silent for minutes.
      connecting: () => expectWord(),
      ping: (received) => received || expectWord(),
      message: () => clearTimeout(deadline),
      connected: () => hasEnded || listener.onOpen(),
    },
  });
  let stop = () => {};
  let lose = () => {};
  function expectWord() {
    clearTimeout(deadline);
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
    clearTimeout(deadline);
    signal.removeEventListener('abort', stop);
    Promise.resolve(socket.dispose()).catch(() => undefined);
  }
}
