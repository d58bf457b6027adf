import type { IncomingMessage } from 'node:http';
import { CloseCode, type Server } from 'graphql-ws';
import type { WebSocket } from 'ws';
import { SECOND } from '../../platform/clock';
import { invalid } from '../../platform/errors';
import { meterMessages } from '../../platform/intake';
import type { Log } from '../../platform/log';
import { type Held, heldMessage, SocketAccount } from './socket-memory';
import { TRY_AGAIN_LATER } from './socket-sink';

// It relies on when graphql-ws calls back and on how long it handles a message. See docs/library-internals.md.

const KEEP_ALIVE_MS = 12 * SECOND;

export interface Peer {
  socket: WebSocket;
  request: IncomingMessage;
  /** Charges the socket for what is made of the message in hand, until that is done with. Call it before any await. */
  keep: <T extends Held>(making: Promise<T>) => Promise<T>;
}

/** Pings now and then, and hangs up on a client that has not answered by the next time. */
function keepAlive(socket: WebSocket): void {
  let answered = true;
  const timer = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, KEEP_ALIVE_MS);
  socket.on('pong', () => (answered = true)).once('close', () => clearInterval(timer));
}

/** Joins a socket to the protocol. The library's own adapter can neither weigh messages nor use our log. */
export function serveSocket(
  protocol: Server<Peer>,
  socket: WebSocket,
  request: IncomingMessage,
  log: Log,
): void {
  const isOpen = () => socket.readyState === socket.OPEN;
  const account = new SocketAccount(() => {
    socket.close(TRY_AGAIN_LATER, 'This socket holds too much. Send fewer or shorter operations.');
    end(TRY_AGAIN_LATER);
  });
  let inHand: (() => void)[] = [];

  async function keep<T extends Held>(making: Promise<T>): Promise<T> {
    const releases = inHand;
    const made = await making;
    releases.push(account.hold(made));
    // Nothing would ever end a subscription that started now.
    if (!isOpen()) throw invalid('socket', 'is closed');
    return made;
  }

  async function receive(text: string, handle: (text: string) => Promise<void>): Promise<void> {
    const releases = (inHand = [account.hold(heldMessage(request))]);
    try {
      if (isOpen()) await handle(text);
    } catch (error) {
      log.error({ err: error }, 'unexpected error');
      socket.close(CloseCode.InternalServerError, 'Internal server error');
    } finally {
      for (const release of releases.splice(0)) release();
    }
  }

  meterMessages(socket, request);
  const closed = protocol.opened(
    {
      protocol: socket.protocol,
      send: (text) => new Promise((resolve) => socket.send(text, () => resolve())),
      close: (code, reason) => socket.close(code, reason),
      onMessage: (handle) => socket.on('message', (data: Buffer) => void receive(data.toString(), handle)),
    },
    { socket, request, keep },
  );

  function end(code: number): void {
    account.close();
    void closed(code);
  }

  // A client that breaks the protocol is closed by `ws`; that is no fault of ours to report.
  socket.on('error', () => undefined).once('close', end);
  keepAlive(socket);
}
