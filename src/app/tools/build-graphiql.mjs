// GraphiQL takes longer to build than all else, so its build is kept until its sources or any package change.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';

const SOURCES = 'src/web/graphiql';
const KEPT = '.cache/graphiql';

const own = readdirSync(SOURCES, { recursive: true }).filter(path.extname).sort();
const hash = createHash('sha256');
for (const file of [
  'package-lock.json',
  'src/web/shell/base-path.ts',
  ...own.map((name) => path.join(SOURCES, name)),
])
  hash.update(readFileSync(file));
const outDir = path.resolve(KEPT, hash.digest('hex'));

if (!existsSync(path.join(outDir, 'index.html'))) {
  rmSync(KEPT, { recursive: true, force: true });
  const { build } = await import('vite');
  await build({ configFile: path.join(SOURCES, 'vite.config.mts'), logLevel: 'warn', build: { outDir } });
}
rmSync('dist/graphiql', { recursive: true, force: true });
cpSync(outDir, 'dist/graphiql', { recursive: true });
