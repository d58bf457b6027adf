// `npm run faults -- [COUNT]` inflicts that many faults, 50 by default, and `-- --short` most kinds once. It fails if
// anything was lost or doubled.
import { rm } from 'node:fs/promises';
import { startClamd } from '../support/clamd';
import { scratchFolder } from '../support/daemon';
import { startS3 } from '../support/s3';
import { freeze, fullDisk, outage, readOnlySpell } from './faults';
import { needed, startGuildhall, startMailServer, startPostgres, startReceiver } from './servers';
import { OPERATOR_KEY } from './site';
import { Trial } from './trial';

const { SMALL_DISK } = process.env;
const isShort = process.argv[2] === '--short';
const count = isShort ? 10 : Number(process.argv[2] ?? 50);
/** Each part has installations of its own, so that a long run's checks stay quick. */
const PART = 100;
const started = [];

/** Waits for all, even if one fails, so that none is left running. */
async function own(...starting) {
  const outcomes = await Promise.allSettled(starting);
  started.push(...outcomes.flatMap(({ value }) => value ?? []));
  return Promise.all(starting);
}

async function settings(servers, disk) {
  const DATA_DIR = await scratchFolder('faults', disk);
  started.push({ remove: () => rm(DATA_DIR, { recursive: true, force: true }) });
  const base = { DATA_DIR, TMPDIR: DATA_DIR, BOOTSTRAP_API_KEY: OPERATOR_KEY };
  return Object.assign(base, ...servers.map(({ env }) => env));
}

async function inflictInTurn(trial, faults, times) {
  await trial.start();
  for (let index = 0; index < times; index++) await trial.inflict(faults[index % faults.length]);
  return trial;
}

async function breakCluster(times) {
  const [weed, clamd] = ['weed', 'clamd'].map(needed);
  const servers = await own(
    startS3(weed),
    startClamd(clamd),
    startMailServer(),
    startReceiver(),
    startPostgres(SMALL_DISK),
  );
  const [store, scanner, mail, receiver, postgres] = servers;
  const nodes = await own(startGuildhall(await settings(servers)), startGuildhall(await settings(servers)));
  // PostgreSQL gives up when its log cannot be written, and is then started again as by a supervisor.
  const revive = () => postgres.running.child.exitCode !== null && postgres.start();
  const faults = [
    outage('kill -9 of a node', nodes[0]),
    // It then ends without a checkpoint, and has to recover from its log.
    outage('crash of PostgreSQL', postgres, 'SIGQUIT'),
    readOnlySpell(postgres),
    outage('kill -9 of the scanner', scanner),
    outage('stop of the mail server', mail),
    outage('kill -9 of the store', store),
    freeze(nodes[1], 5),
    outage('restart of PostgreSQL', postgres, 'SIGINT'),
    outage('stop of the webhook receiver', receiver),
    outage('kill -9 of a node', nodes[1]),
    outage('kill -9 of both nodes', nodes),
    ...(SMALL_DISK ? [fullDisk(SMALL_DISK, revive)] : []),
  ];
  const trial = await inflictInTurn(
    new Trial('Two nodes', { nodes, mail, receiver }),
    faults,
    times - Number(!isShort),
  );
  // Long enough for its jobs to be taken over and its transactions to be ended, before it goes on with both.
  if (!isShort) await trial.inflict(freeze(nodes[0], 70));
  return trial;
}

async function breakEmbedded(times) {
  const [mail, receiver] = await own(startMailServer(), startReceiver());
  const nodes = await own(startGuildhall(await settings([mail, receiver], SMALL_DISK)));
  const kill = outage('kill -9 of a node', nodes[0]);
  const faults = [kill, kill, freeze(nodes[0], 5), kill, ...(SMALL_DISK ? [fullDisk(SMALL_DISK)] : [])];
  return inflictInTurn(new Trial('Embedded', { nodes, mail, receiver }), faults, times);
}

async function removeServers({ showComplaints } = {}) {
  for (const server of started.splice(0).reverse()) {
    if (showComplaints) for (const line of server.complaints?.().slice(0, 5) ?? []) console.error(line);
    await server.remove();
  }
}

async function main() {
  if (!Number.isInteger(count) || count < 10)
    throw new Error('Give a count of at least 10 faults, or --short.');
  if (!SMALL_DISK) console.log('Left out: a full disk (SMALL_DISK is not set).');
  const totals = {};
  for (let left = count; left > 0; left -= PART) {
    const part = Math.min(left, PART);
    const embedded = Math.floor(part / (isShort ? 10 : 5));
    for (const [breakIt, times] of [
      [breakCluster, part - embedded],
      [breakEmbedded, embedded],
    ]) {
      const trial = await breakIt(times);
      for (const [name, value] of Object.entries(await trial.verify())) {
        const sofar = (totals[name] ??= {})[trial.name] ?? 0;
        totals[name][trial.name] = name.startsWith('slowest') ? Math.max(sofar, value) : sofar + value;
      }
      await removeServers();
    }
    console.table(totals);
  }
  console.log(`After ${count} faults no acknowledged write is lost or doubled.`);
}

async function end(code) {
  await removeServers({ showComplaints: code !== 0 });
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
