import { createClient } from 'graphql-ws';
import { errorFrom, type WireError } from '../../../client/errors';
import { textOf } from '../../../client/request';
import { BASE_PATH } from '../../shell/base-path';
import { type Change, CHANGES } from './documents';

const PING_EVERY_MS = 15_000;
const PATIENCE_MS = 10_000;

interface Listener {
  onOpen: () => void;
  /** Returns true to end the stream. */
  onChange: (change: Change) => boolean;
}

/**
 * Follows a guild's changes over one socket. It never reconnects by itself, since the library would ask again from the
 * first cursor: it rejects, and the caller resumes from the last.
 */
export function followChanges(guildId: string, after: string, signal: AbortSignal, listener: Listener) {
  let deadline: number | undefined;
  const socket = createClient({
    url: `${location.origin.replace(/^http/, 'ws')}${BASE_PATH}/graphql`,
    retryAttempts: 0,
    keepAlive: PING_EVERY_MS,
    connectionAckWaitTimeout: PATIENCE_MS,
    on: {
      connected: listener.onOpen,
      // A connection that a sleeping laptop or a proxy dropped stays silent for minutes.
      ping(received) {
        if (!received) deadline = setTimeout(() => socket.terminate(), PATIENCE_MS);
      },
      pong(received) {
        if (received) clearTimeout(deadline);
      },
    },
  });

  const ended = new AbortController();
  return new Promise<void>((resolve, reject) => {
    const lost = () => reject(new Error('The connection was lost.'));
    signal.addEventListener('abort', () => resolve(), { signal: ended.signal });
    addEventListener('offline', lost, { signal: ended.signal });
    socket.subscribe<{ changes: Change }>(
      { query: textOf(CHANGES), variables: { guildId, after } },
      {
        next({ data }) {
          if (!ended.signal.aborted && (!data || listener.onChange(data.changes))) resolve();
        },
        error: (error) => (Array.isArray(error) ? reject(errorFrom(error[0] as WireError)) : lost()),
        complete: lost,
      },
    );
  }).finally(() => {
    ended.abort();
    clearTimeout(deadline);
    Promise.resolve(socket.dispose()).catch(() => undefined);
  });
}
