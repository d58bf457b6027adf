import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { newBoard } from '../boards';
import { missed, options, percentile, report } from '../measure';
import { cleanUp, install } from '../servers';
import { CASES } from './cases';
import { EMBEDDED_CASES } from './embedded-cases';
import { soak } from './soak';

const BENCH_NODE_FLAGS = '--max-old-space-size=512 --expose-gc';
const MAX_DELAY_MS = 250;

/** One run of a case, in a new guild and on a new process, with another guild asking beside it. */
async function measure(site, other, { prepare, alsoAsks }, size) {
  const load = await prepare(site, await newBoard(site), size);
  await site.sql?.('analyze');
  const server = await site.restart();
  const requests = [
    other.get(`${other.tasks}/${other.taskIds[0]}`),
    ...(alsoAsks ? [{ path: alsoAsks }] : []),
  ];
  const neighbour = new Worker(path.join(__dirname, 'neighbour.mjs'), {
    workerData: { url: server.url, requests },
    execArgv: [],
  });
  try {
    await once(neighbour, 'message');
    await server.probe('watch');
    const start = performance.now();
    const outcome = await load(server);
    const seconds = (performance.now() - start) / 1000;
    neighbour.postMessage('stop');
    const [rounds] = await once(neighbour, 'message');
    const p99s = requests.map((_, index) =>
      percentile(
        rounds.map((times) => times[index]),
        0.99,
      ),
    );
    const { peakRss, longestBlock } = await server.probe();
    return { seconds, p99s, megabytes: peakRss / 2 ** 20, longestBlock, figure: outcome?.figure };
  } finally {
    await neighbour.terminate();
  }
}

async function runCase(name, details) {
  const { title, alsoAsks, needsSmallDisk } = details;
  if (needsSmallDisk && !options.smallDisk)
    return console.log(`| ${title} | not run: it needs --small-disk | | | |`);
  const folder = needsSmallDisk ? options.smallDisk : undefined;
  const site = await install({ embedded: name in EMBEDDED_CASES, folder, env: { BENCH_NODE_FLAGS } });
  const other = await newBoard(site, 1);
  const tenth = needsSmallDisk ? undefined : await measure(site, other, details, 0.1);
  const full = await measure(site, other, details, 1);

  report(`${title}: another guild's p99`, ' ms', [full.p99s[0]], { atMost: MAX_DELAY_MS });
  if (alsoAsks) report(`… p99 of ${alsoAsks}`, ' ms', [full.p99s[1]], { atMost: MAX_DELAY_MS });
  report('… longest block of the event loop', ' ms', [full.longestBlock]);
  if (tenth) {
    const growth = { name: 'a tenth', atMost: 10 };
    report('… time', ' s', [full.seconds], { against: [tenth.seconds], ...growth });
    report('… resident memory at its highest', ' MB', [full.megabytes], {
      against: [tenth.megabytes],
      ...growth,
    });
  }
  if (full.figure) {
    const [what, unit, value, atMost] = full.figure;
    report(`… ${what}`, unit, [value], { atMost });
  }
}

const RUNS = {
  ...Object.fromEntries(
    Object.entries({ ...CASES, ...EMBEDDED_CASES }).map(([name, details]) => [
      name,
      () => runCase(name, details),
    ]),
  ),
  soak: async () => soak(await install({ env: { BENCH_NODE_FLAGS } })),
};

/** Legal input at its heaviest, under a heap of 512 MB. */
export async function heavyLoad() {
  const unknown = options.cases.find((name) => !(name in RUNS));
  if (unknown)
    throw new Error(`There is no case "${unknown}". The cases are: ${Object.keys(RUNS).join(', ')}.`);
  for (const name of options.cases.length > 0 ? options.cases : Object.keys(RUNS)) {
    // A server that dies fails its case, and the others still run.
    await RUNS[name]().catch((error) => {
      missed.push(name);
      console.log(`| ${name} | failed: ${error.message ?? JSON.stringify(error)} | | | missed |`);
    });
    await cleanUp();
  }
}
