import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';

/** The network between one client and the service. `asked` lists the operations that went through, by name. */
export class Cable {
  asked = [];
  isCut = false;
  traps = [];
  streams = new Set();

  static async to(service) {
    const cable = new Cable();
    cable.port = service.node.port;
    cable.server = createServer((request, response) =>
      cable.carry(request, response).catch(() => response.destroy()),
    );
    cable.server.on('upgrade', (request, near) => cable.carryStream(request, near));
    await once(cable.server.listen(0, '127.0.0.1'), 'listening');
    cable.url = `http://127.0.0.1:${cable.server.address().port}`;
    return cable;
  }

  cut() {
    this.isCut = true;
    this.server.closeAllConnections();
    for (const { near } of this.streams) near.destroy();
  }

  mend() {
    this.isCut = false;
  }

  /** Stops the next request for an operation, `before` or `after` the service has it. Resolves with `{ pass, lose }`. */
  trap(operation, when) {
    return new Promise((caught) => this.traps.push({ operation, when, caught }));
  }

  /** Keeps the stream's messages back. Returns what lets them through. */
  delayStream() {
    const held = [...this.streams];
    for (const { far } of held) far.pause();
    return () => held.forEach(({ far }) => far.resume());
  }

  close() {
    this.cut();
    this.server.close();
  }

  stop(operation, when) {
    const index = this.traps.findIndex((trap) => trap.operation === operation && trap.when === when);
    if (index < 0) return;
    const [{ caught }] = this.traps.splice(index, 1);
    return new Promise((pass, lose) => caught({ pass, lose }));
  }

  async carry(request, response) {
    if (this.isCut) return void response.destroy();
    const body = await buffer(request);
    const operation = /(?:query|mutation) (\w+)/.exec(body)?.[1];
    await this.stop(operation, 'before');
    this.asked.push(operation);
    const { method, headers, url: path } = request;
    const onward = forward({ host: '127.0.0.1', port: this.port, agent: false, path, method, headers });
    const [answer] = await once(onward.end(body), 'response');
    const bytes = await buffer(answer);
    await this.stop(operation, 'after');
    response.writeHead(answer.statusCode, { 'content-type': answer.headers['content-type'] }).end(bytes);
  }

  carryStream(request, near) {
    if (this.isCut) return void near.destroy();
    const stream = { near, far: connect(this.port, '127.0.0.1') };
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    stream.far.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    this.streams.add(stream);
    pipeline(near, stream.far, near, () => this.streams.delete(stream));
  }
}
