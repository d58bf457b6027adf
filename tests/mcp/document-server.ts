import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';

/** A certificate for 127.0.0.1, which a process trusts if `NODE_EXTRA_CA_CERTS` names its `file`. */
export function newCertificate(openssl, folder) {
  const [keyFile, file] = [path.join(folder, 'key.pem'), path.join(folder, 'certificate.pem')];
  const options =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync(openssl, [...options.split(' '), '-keyout', keyFile, '-out', file], { stdio: 'ignore' });
  return { key: readFileSync(keyFile), cert: readFileSync(file), file };
}

/** Publishes apps' metadata documents on a loopback port, by HTTPS if it is given a certificate. */
export async function startDocumentServer(certificate = undefined) {
  const [answers, requests] = [new Map(), []];
  const answer = (request, response) => {
    requests.push(request.url);
    const document = answers.get(request.url);
    if (typeof document === 'function') document(response);
    else response.writeHead(document ? 200 : 404).end(JSON.stringify(document));
  };
  const server = certificate ? https.createServer(certificate, answer) : http.createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    requests,
    /** Serves a document, or whatever a function answers, and returns its address. */
    publish(document, name = `/app-${answers.size}.json`) {
      const address = `${certificate ? 'https' : 'http'}://${host}${name}`;
      answers.set(name, typeof document === 'function' ? document : { client_id: address, ...document });
      return address;
    },
    stop: () => server.close().closeAllConnections(),
  };
}
