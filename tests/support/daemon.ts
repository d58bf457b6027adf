import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { until } from './waiting';

/** Loopback ports that were free a moment ago. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export const scratchFolder = (name, within = tmpdir()) => mkdtemp(path.join(within, `guildhall-${name}-`));

/** A program that can be stopped, and started again on the same addresses and data. `remove` ends it for good. */
export class Daemon {
  constructor({ program, args, folder, env, isReady }) {
    Object.assign(this, { program, args, folder, env, isReady });
  }

  async start() {
    // Its own folder as home keeps it from reading anyone's configuration.
    const child = spawn(this.program, this.args, { cwd: this.folder, env: { HOME: this.folder } });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (output = (output + chunk).slice(-4000)));
    this.running = { child, closed: once(child, 'close') };
    await until(async () => child.exitCode !== null || (await this.isReady()), 90_000).catch(
      async (error) => {
        await this.stop();
        throw new Error(`${error.message}\n${output}`);
      },
    );
    if (child.exitCode !== null) throw new Error(`${this.program} did not start: ${output}`);
    return this;
  }

  async stop(signal = 'SIGKILL') {
    this.running?.child.kill(signal);
    await this.running?.closed;
  }

  async remove() {
    await this.stop();
    await rm(this.folder, { recursive: true, force: true });
  }
}
