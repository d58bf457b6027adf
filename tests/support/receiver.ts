import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { until } from './waiting';

/** A webhook receiver on a loopback port. A service reaches it with `WEBHOOK_ALLOWED_HOSTS: '127.0.0.1'`. */
export class Receiver {
  /** Each is `{ url, headers, text, body }`. */
  requests = [];
  /** Replace it to answer otherwise, or not at all. */
  answer = (response, _request) => response.writeHead(204).end();

  server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const request = {
      url: new URL(incoming.url, this.url),
      headers: incoming.headers,
      text: raw,
      body: JSON.parse(raw),
    };
    this.requests.push(request);
    this.answer(response, request);
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `http://127.0.0.1:${this.port}`;
    return this;
  }

  received(count) {
    return until(() => this.requests.length >= count && this.requests);
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

/** Returns what starts a receiver that lasts until the enclosing file or suite ends. */
export function useReceivers() {
  const receivers = [];
  afterAll(() => receivers.forEach((receiver) => receiver.stop()));
  return async (answer) => {
    const receiver = await Object.assign(new Receiver(), answer && { answer }).start();
    receivers.push(receiver);
    return receiver;
  };
}
