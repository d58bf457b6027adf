import type { Server } from 'node:http';
import type { Socket } from 'node:net';

// A burst may go on for as long as it is accepted quickly. A trickle into a busy loop gains nothing by waiting.
const BURST_MS = 100;
const MS_PER_CONNECTION = 2;
const MAX_BURST_MS = 2000;

/**
 * Node accepts one connection in each turn of its event loop. If each of a few hundred were served as it came, the
 * turns would grow long, and another client's connection would wait seconds behind them. So a burst is accepted first.
 */
export class ConnectionBursts {
  private burst?: { sockets: Set<Socket>; waiting: (() => void)[] };

  constructor(server: Server) {
    server.on('connection', (socket) => (this.burst ?? this.begin()).sockets.add(socket));
  }

  /** Serves a request at once, unless its connection is of a burst that is still coming in. */
  serve(socket: Socket, serve: () => void): void {
    if (this.burst?.sockets.has(socket)) this.burst.waiting.push(serve);
    else serve();
  }

  private begin() {
    const burst: NonNullable<typeof this.burst> = (this.burst = { sockets: new Set(), waiting: [] });
    const start = performance.now();
    const endUnlessGrown = (before: number) => {
      const { size } = burst.sockets;
      const deadline = start + Math.min(BURST_MS + size * MS_PER_CONNECTION, MAX_BURST_MS);
      if (size > before && performance.now() < deadline) return void setImmediate(endUnlessGrown, size);
      this.burst = undefined;
      for (const serve of burst.waiting) serve();
    };
    setImmediate(endUnlessGrown, 0);
    return burst;
  }
}
