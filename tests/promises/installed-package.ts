// Packs the checkout, installs that in an empty folder as a user would, and runs the server and the client from there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { version } from '../../package.json';
import { scratchFolder } from '../support/daemon';
import { serve } from '../support/process';

const KEY = 'the-operator-key-of-the-installed-package';

const PROGRAM = `
  import { openWorkspace } from 'guildhall/client';
  const [url, token, guildId] = process.argv.slice(2);
  const workspace = await openWorkspace({ url, token, guildId });
  const { id } = await workspace.createTask('default', { text: 'From the package' });
  await workspace.catchUp();
  console.log(workspace.tasks.get(id).text);
  await workspace.close();`;

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' }).trim();

async function tryServer({ url }, folder) {
  async function get(address) {
    const response = await fetch(new URL(address, url), {
      headers: { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' },
    });
    assert.equal(response.status, 200, address);
    return response;
  }
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await get('/')).text());
  for (const address of [script, '/docs', '/graphiql', '/readyz']) await get(address);
  const { data } = await (await get('/graphql?query={viewer{guilds{id}}}')).json();
  await writeFile(path.join(folder, 'program.mjs'), PROGRAM);
  assert.equal(
    run(folder, process.execPath, 'program.mjs', url, KEY, data.viewer.guilds[0].id),
    'From the package',
  );
}

async function main() {
  const folder = await scratchFolder('package');
  try {
    const packed = run('.', 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder);
    await writeFile(path.join(folder, 'package.json'), '{}');
    run(
      folder,
      'npm',
      'install',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
      `./${packed}`,
    );
    assert.equal(run(folder, 'node_modules/.bin/guildhall', '--version'), version);

    const server = await serve({ BOOTSTRAP_API_KEY: KEY }, [], {
      cwd: folder,
      cli: 'node_modules/.bin/guildhall',
    });
    await tryServer(server, folder).finally(() => server.stop());
    assert.equal(server.code, 0, server.stderr);
    console.log(`${packed} serves, and its client writes.`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

void main();
