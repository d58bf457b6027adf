// Run before starting, testing and packing, with nothing but Node: installs and builds whatever is missing or stale.
import { execSync } from 'node:child_process';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const SOURCES = ['entities', 'schema', 'resolvers', 'rest-facade', 'src'];
const BUILT = 'dist/.built';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

// As `prepare`, this is part of an installation that npm has under way, and must not start another.
const isInstalling = ['install', 'ci'].includes(process.env.npm_command);
if (isInstalling && !changedAt('node_modules/typescript')) process.exit(0);

if (!isInstalling && changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies…');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}

if (process.argv.includes('--build')) {
  // A folder's own time tells of files that were removed from it.
  const files = SOURCES.flatMap((folder) => [
    folder,
    ...readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)),
  ]);
  const changed = [...files, 'package-lock.json', 'tsconfig.json'].filter(
    (file) => changedAt(file) > changedAt(BUILT),
  );
  if (changed.length > 0) {
    console.error('Building…');
    const onlyPages = changed.every((file) => /^src[\\/]web[\\/](?!graphiql)/.test(file));
    if (!onlyPages) rmSync('dist', { recursive: true, force: true });
    run(`npm run --silent ${onlyPages ? 'build:web' : 'build'}`);
    writeFileSync(BUILT, '');
  }
}
