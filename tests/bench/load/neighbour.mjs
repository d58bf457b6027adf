// Another guild's client, on a thread of its own so that the load's large answers do not delay it. It asks at a fixed
// pace, whether or not it has been answered, until it is told to stop.
import { once } from 'node:events';
import { performance } from 'node:perf_hooks';
import { clearInterval, setInterval } from 'node:timers';
import { parentPort, workerData } from 'node:worker_threads';

const { url, requests } = workerData;
let count = 0;

async function time({ path, headers }) {
  const start = performance.now();
  const response = await globalThis.fetch(`${url}${path}?n=${count++}`, { headers }).catch(() => undefined);
  await response?.arrayBuffer();
  return response?.ok ? performance.now() - start : Infinity;
}

for (let round = 0; round < 30; round++) await Promise.all(requests.map(time));
const rounds = [];
const ask = () => rounds.push(Promise.all(requests.map(time)));
const pace = setInterval(ask, 20);
parentPort.postMessage('asking');
await once(parentPort, 'message');
clearInterval(pace);
ask();
parentPort.postMessage(await Promise.all(rounds));
