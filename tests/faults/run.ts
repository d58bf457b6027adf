// `npm run faults` inflicts 50 faults, and with `-- --short` each kind once. It fails if anything was lost or doubled.
import { rm } from 'node:fs/promises';
import { startClamd } from '../support/clamd';
import { scratchFolder } from '../support/daemon';
import { startS3 } from '../support/s3';
import { needed, startGuildhall, startMailServer, startPostgres } from './servers';
import { OPERATOR_KEY, Trial } from './trial';

const isShort = process.argv.includes('--short');
const [CLUSTER_FAULTS, EMBEDDED_FAULTS] = isShort ? [6, 1] : [40, 10];
const started = [];

/** Waits for all, even if one fails, so that none is left running. */
async function own(...starting) {
  const outcomes = await Promise.allSettled(starting);
  started.push(...outcomes.flatMap(({ value }) => value ?? []));
  return Promise.all(starting);
}

async function settings(servers) {
  const DATA_DIR = await scratchFolder('faults');
  started.push({ remove: () => rm(DATA_DIR, { recursive: true, force: true }) });
  const base = { DATA_DIR, TMPDIR: DATA_DIR, BOOTSTRAP_API_KEY: OPERATOR_KEY };
  return Object.assign(base, ...servers.map(({ env }) => env));
}

async function breakCluster() {
  const [weed, clamd] = ['weed', 'clamd'].map(needed);
  const servers = await own(startS3(weed), startClamd(clamd), startMailServer(), startPostgres());
  const [store, scanner, mail, postgres] = servers;
  const nodes = await own(startGuildhall(await settings(servers)), startGuildhall(await settings(servers)));
  const trial = await new Trial('Two nodes', nodes, mail).start();
  const faults = [
    ['kill -9 of a node', nodes[0]],
    // It then ends without a checkpoint, and has to recover from its log.
    ['crash of PostgreSQL', postgres, 'SIGQUIT'],
    ['restart of PostgreSQL', postgres, 'SIGINT'],
    ['kill -9 of the scanner', scanner],
    ['stop of the mail server', mail],
    ['kill -9 of the store', store],
    ['kill -9 of a node', nodes[1]],
    [
      'kill -9 of both nodes',
      {
        stop: () => Promise.all(nodes.map((node) => node.stop())),
        start: () => Promise.all(nodes.map((node) => node.start())),
      },
    ],
  ];
  for (let count = 0; count < CLUSTER_FAULTS; count++) await trial.inflict(...faults[count % faults.length]);
  await trial.writers.stop();
  return trial;
}

async function breakEmbedded() {
  const [mail] = await own(startMailServer());
  const nodes = await own(startGuildhall(await settings([mail])));
  const trial = await new Trial('Embedded', nodes, mail).start();
  for (let count = 0; count < EMBEDDED_FAULTS; count++) await trial.inflict('kill -9 of a node', nodes[0]);
  await trial.writers.stop();
  return trial;
}

async function main() {
  // Both are broken before either is checked, so that the first works off its retries meanwhile.
  const figures = {};
  for (const trial of [await breakCluster(), await breakEmbedded()])
    for (const [name, value] of Object.entries(await trial.verify()))
      (figures[name] ??= {})[trial.name] = value;
  console.table(figures);
  console.log(`After ${CLUSTER_FAULTS + EMBEDDED_FAULTS} faults no acknowledged write is lost or doubled.`);
}

async function end(code) {
  for (const server of started.splice(0).reverse()) {
    if (code !== 0) for (const line of server.complaints?.().slice(0, 5) ?? []) console.error(line);
    await server.remove();
  }
  process.exit(code);
}

process.once('SIGINT', () => end(130)).once('SIGTERM', () => end(143));
main().then(
  () => end(0),
  (error) => {
    console.error(error);
    return end(1);
  },
);
