import { spawnSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { availability } from './availability';
import { fanOut } from './fan-out';
import { imports } from './imports';
import { heavyLoad } from './load';
import { missed, options, printHeader } from './measure';
import { embedded, reads } from './reads';
import { rewrites } from './rewrites';
import { scale } from './scale';
import { cleanUp } from './servers';
import { uploads } from './uploads';
import { neighbours, writes } from './writes';

const PARTS = {
  reads,
  writes,
  neighbours,
  'fan-out': fanOut,
  scale,
  rewrites,
  availability,
  uploads,
  import: imports,
  embedded,
  load: heavyLoad,
};

async function main() {
  const unknown = options.only.find((name) => !(name in PARTS));
  if (unknown)
    throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);

  const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`;
  console.log(`${machine}. Medians of ${options.rounds} rounds of ${options.seconds} s, with their range.\n`);
  printHeader();
  for (const [name, part] of Object.entries(PARTS)) {
    if (options.only.length === 0 || options.only.includes(name)) await part().finally(cleanUp);
  }
  console.log(missed.length > 0 ? `\nTargets missed: ${missed.length}.` : '\nEvery target is met.');
  process.exitCode = missed.length > 0 ? 1 : 0;
}

if (process.env.DATABASE_URL) void main();
else {
  // Runs itself again beside a PostgreSQL server of its own, with that server's default durability.
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = spawnSync('.ci/with-postgres', again, {
    stdio: 'inherit',
    env: { ...process.env, POSTGRES_OPTIONS: '' },
  }).status;
}
