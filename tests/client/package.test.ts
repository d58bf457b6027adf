import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { example } from '../manual/blocks';
import { useService } from '../support/service';
import { until } from '../support/waiting';

const service = useService();
const run = promisify(execFile);

// The packed package in a folder of its own, with its declared dependencies and nothing else of the checkout.
const folder = mkdtempSync(path.join(tmpdir(), 'guildhall-client-'));
const installed = path.join(folder, 'node_modules/guildhall');
beforeAll(async () => {
  mkdirSync(installed, { recursive: true });
  const { stdout } = await run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder]);
  await run('tar', ['-xzf', path.join(folder, stdout.trim()), '--strip-components=1', '-C', installed]);
  for (const name of Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies)) {
    const link = path.join(folder, 'node_modules', name);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(path.resolve('node_modules', name), link);
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the manual's live board is under 40 lines, and runs on the installed package", async () => {
  const program = example('docs/client.md', 'await openWorkspace');
  expect(program.split('\n').length).toBeLessThan(40);
  writeFileSync(path.join(folder, 'board.mjs'), program);
  const guild = await service.guild();
  const env = { GUILDHALL_URL: service.url, KEY: guild.owner.key, GUILD_ID: guild.id };
  const board = spawn(process.execPath, ['board.mjs'], {
    cwd: folder,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exit = once(board, 'close');
  let shown = '';
  board.stdout.on('data', (chunk) => (shown += chunk));
  try {
    await until(() => shown.includes('live'));
    await guild.newTask({ text: 'From the API' });
    await until(() => shown.includes('To do\n  #1 From the API'));
  } finally {
    board.stdin.end('Typed in\n1\n');
  }
  expect(await exit).toEqual([0, null]);
  expect(shown).toMatch(/… Typed in[^]*#2 Typed in[^]*Done\n {2}#1 From the API/);
  expect((await guild.owner.ok.get(guild.tasks)).tasks.map(({ status }) => status)).toEqual([0, 2]);
});

test('its types need nothing of the checkout, and catch a wrong value', async () => {
  const program = `
    import { openWorkspace, type Task } from 'guildhall/client';
    const workspace = await openWorkspace({ url: '', token: '', guildId: '', storage: localStorage });
    export const task: Task = await workspace.updateTask('id', { priority: 'HIGH' });
    // @ts-expect-error
    await workspace.updateTask('id', { priority: 'SOON' });
    // @ts-expect-error
    workspace.documents.get('id')?.content;`;
  writeFileSync(path.join(folder, 'program.mts'), program);
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'program.mts'];
  const checking = run(process.execPath, [path.resolve('node_modules/typescript/bin/tsc'), ...options], {
    cwd: folder,
  });
  expect((await checking.catch((failure) => failure)).stdout).toBe('');
});

test("the browser's build is one module under 40 kB gzipped, with no React and nothing of the server", async () => {
  const file = path.join(installed, 'dist/client.mjs');
  const code = readFileSync(file, 'utf8');
  expect(gzipSync(code).length).toBeLessThan(40_000);
  expect(code).not.toMatch(/^import |require\(|"node:|react|mikro/im);
  const listing = `console.log(Object.keys(await import('guildhall/client')).includes('openWorkspace'), typeof (await import('${file}')).openWorkspace)`;
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', listing], { cwd: folder });
  expect(stdout).toBe('true function\n');
});
