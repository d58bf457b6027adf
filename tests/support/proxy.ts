import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';

/** A reverse proxy for one path, WebSockets included. Set its `port` to the service's. It lists what it was asked for elsewhere. */
export async function startProxy(path, { strips }) {
  function pathFor({ url }) {
    if (url.startsWith(path)) return strips ? url.slice(path.length).replace(/^\/?/, '/') : url;
    proxy.strays.push(url);
  }
  const server = createServer((request, response) => {
    const { method, headers } = request;
    const target = { host: '127.0.0.1', port: proxy.port, path: pathFor(request), method, headers };
    if (!target.path) return void response.writeHead(404).end();
    const onward = forward(target, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward).on('error', () => response.destroy());
  }).on('upgrade', (request, near) => {
    const far = connect(proxy.port, '127.0.0.1');
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${pathFor(request)} HTTP/1.1\r\n${headers.join('')}\r\n`);
    pipeline(near, far, near, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}${path}`,
    strays: [],
    close: () => server.close().closeAllConnections(),
  };
  return proxy;
}
