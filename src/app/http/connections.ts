import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { Server as TcpServer, type Socket } from 'node:net';
import { SECOND } from '../../platform/clock';
import { invalid } from '../../platform/errors';

export interface ConnectionLimits {
  /** For a request's line and headers. */
  headersMs: number;
  /** A body must bring `minBodyBytes` in each span of this length. */
  bodySpanMs: number;
  minBodyBytes: number;
  /** For a client that reads none of its answer. */
  stalledMs: number;
  /** What all clients together may have left unread for longer than a moment. */
  maxUnreadBytes: number;
  /** Requests sent on one connection without waiting for their answers. */
  maxPipelined: number;
}

const LIMITS: ConnectionLimits = {
  headersMs: 10 * SECOND,
  bodySpanMs: 10 * SECOND,
  minBodyBytes: 10 * 1024,
  stalledMs: 30 * SECOND,
  maxUnreadBytes: 64 * 1024 * 1024,
  maxPipelined: 32,
};

/** How often the server looks for headers that are late. It can only be given when the server is made. */
export const SERVER_OPTIONS = { connectionsCheckingInterval: SECOND };

const SWEEP_MS = 250;
const MAX_CONNECTIONS = 20_000;

class Connection {
  /** The newest request, while its body is still arriving. */
  request?: IncomingMessage;
  span = { sweeps: 0, bytesRead: 0 };
  /** For how many sweeps it has had something unread. */
  behind = 0;
  isWebSocket = false;
  private readonly responses: ServerResponse[] = [];

  constructor(readonly socket: Socket) {}

  get unfinished(): ServerResponse[] {
    while (this.responses[0]?.writableFinished) this.responses.shift();
    return this.responses;
  }

  get unread(): number {
    const queued = this.unfinished.reduce((sum, { writableLength }) => sum + writableLength, 0);
    return Math.max(queued, this.socket.writableLength);
  }
}

/** Written past the handler, which is waiting for the body and will find it cut off. */
function refuseSlowBody({ socket, unfinished }: Connection): void {
  const { status, code, message, facts } = invalid('body', 'arrived too slowly');
  const body = JSON.stringify({ statusCode: status, code, message, ...facts });
  const headers = `connection: close\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
  if (unfinished.length === 1 && !unfinished[0]?.headersSent)
    socket.write(`HTTP/1.1 ${status} Bad Request\r\n${headers}\r\n\r\n${body}`);
  socket.destroy();
}

function closeAfter(response: ServerResponse): void {
  if (!response.headersSent) response.setHeader('connection', 'close');
}

/** Keeps clients that send or read slowly from holding memory and sockets, and closes connections in good order. */
export class Connections {
  private readonly open = new Map<Socket, Connection>();
  private readonly limits: ConnectionLimits;
  private readonly timer = setInterval(() => this.sweep(), SWEEP_MS).unref();
  private draining = false;

  constructor(
    private readonly server: Server,
    limits: Partial<ConnectionLimits> = {},
  ) {
    this.limits = { ...LIMITS, ...limits };
    Object.assign(server, {
      maxConnections: MAX_CONNECTIONS,
      headersTimeout: this.limits.headersMs,
      // An upload may take as long as it needs, so long as it keeps coming.
      requestTimeout: 0,
      // Longer than a load balancer's usual minute, so that it is the one to close an idle connection.
      keepAliveTimeout: 65 * SECOND,
    });
    server.on('connection', (socket) => {
      this.open.set(socket, new Connection(socket));
      socket.once('close', () => this.open.delete(socket));
    });
    server.on('upgrade', ({ socket }) => Object.assign(this.open.get(socket) ?? {}, { isWebSocket: true }));
    server.setTimeout(this.limits.stalledMs, (socket: Socket) => {
      const isBeingServed = this.open.get(socket)?.unfinished.length && socket.writableLength === 0;
      if (!isBeingServed) socket.destroy();
    });
  }

  /** Returns whether the request is to be served. */
  admit(request: IncomingMessage, response: ServerResponse): boolean {
    const connection = this.open.get(request.socket);
    if (!connection || connection.unfinished.push(response) > this.limits.maxPipelined) {
      request.socket.destroy();
      return false;
    }
    connection.request = request;
    connection.span.sweeps = 0;
    if (this.draining) closeAfter(response);
    return true;
  }

  /** Takes no more connections, and gives those that are in use a while to finish. */
  async drain(graceMs: number): Promise<void> {
    this.draining = true;
    for (const { unfinished } of this.open.values()) unfinished.forEach(closeAfter);
    // The HTTP server's own `close` would cut off answers that are complete but not yet all sent.
    const closed = new Promise((resolve) => TcpServer.prototype.close.call(this.server, resolve));
    const idle = setInterval(() => this.closeIdle(), 20);
    const deadline = setTimeout(() => this.open.forEach(({ socket }) => socket.destroy()), graceMs);
    await closed;
    this.server.close();
    [idle, deadline, this.timer].forEach(clearTimeout);
  }

  private closeIdle(): void {
    for (const { socket, unfinished, isWebSocket } of this.open.values())
      if (unfinished.length === 0 && !isWebSocket) socket.destroy();
  }

  private sweep(): void {
    const laggards: Connection[] = [];
    for (const connection of this.open.values()) {
      if (this.isBodyTooSlow(connection)) refuseSlowBody(connection);
      connection.behind = connection.unread > 0 ? connection.behind + 1 : 0;
      if (connection.behind > 1) laggards.push(connection);
    }
    // Those who have been behind the longest go first. The last stays, since one answer may be larger than the limit.
    let unread = laggards.reduce((sum, connection) => sum + connection.unread, 0);
    for (const connection of laggards.sort((a, b) => b.behind - a.behind).slice(0, -1)) {
      if (unread <= this.limits.maxUnreadBytes) break;
      unread -= connection.unread;
      connection.socket.destroy();
    }
  }

  private isBodyTooSlow(connection: Connection): boolean {
    const { request, socket, span } = connection;
    if (request?.complete) connection.request = undefined;
    if (!request || request.complete) return false;
    // While what has come lies unread, it is we who are slow.
    const progressed = socket.bytesRead - span.bytesRead >= this.limits.minBodyBytes;
    if (span.sweeps === 0 || progressed || request.readableLength > 0)
      connection.span = { sweeps: 0, bytesRead: socket.bytesRead };
    return ++connection.span.sweeps * SWEEP_MS > this.limits.bodySpanMs;
  }
}
