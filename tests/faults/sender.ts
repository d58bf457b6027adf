import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';

/** A fault's beginning and end are met at full pace. In between, the processors are left to the server that restarts. */
const PAUSE_MS = { usual: 25, duringFault: 300 };
/** A frozen node still carries the request out when it thaws, long after it was repeated elsewhere. */
const PATIENCE_MS = 3000;

/** That is how `fetch` tells of a connection that was refused or broke. */
function unlessCut(error) {
  if (!(error instanceof TypeError && error.cause)) throw error;
}

/** Sends each request under an idempotency key, to any node, until it is answered. */
export class Sender {
  acknowledged = 0;
  retries = 0;
  slowestRefusalMs = 0;
  isDuringFault = false;

  constructor(nodes) {
    this.nodes = nodes;
  }

  /** Returns the answer's body, and throws if it is a refusal. */
  async write(user, method, path, body) {
    const answer = await this.send(user, (client, headers) => client.request(method, path, body, headers));
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
    this.acknowledged++;
    return answer.body;
  }

  async read(user, path) {
    const answer = await this.send(user, (client) => client.get(path));
    if (answer.status !== 200) throw new Error(`GET ${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  async send(user, call) {
    const headers = { 'idempotency-key': randomUUID() };
    for (let patienceMs = PATIENCE_MS; ; this.retries++) {
      await pause(this.isDuringFault ? PAUSE_MS.duringFault : PAUSE_MS.usual);
      const client = user.with({ server: this.nodes[randomInt(this.nodes.length)] });
      const start = performance.now();
      const answer = await Promise.race([call(client, headers).catch(unlessCut), pause(patienceMs, 'late')]);
      // Or repeats would bury a node that is only slow.
      if (answer === 'late') patienceMs *= 2;
      if (!answer || answer === 'late') continue;
      if (answer.status !== 503 && answer.errors?.[0].extensions.code !== 'UNAVAILABLE') return answer;
      this.slowestRefusalMs = Math.max(this.slowestRefusalMs, performance.now() - start);
    }
  }
}
