import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram } from '../support/programs';

/** All that is on the PATH. An example that calls npm, docker or mount fails instead of running it. */
const PROGRAMS = ['curl', 'cut', 'jq', 'openssl', 'sleep'];

/** A Bash session in a folder of its own. As for a reader, one example's variables and files are there for the next. */
export class Shell {
  folder = mkdtempSync(path.join(tmpdir(), 'guildhall-manual-'));

  constructor(service, env) {
    mkdirSync(this.path('bin'));
    for (const name of PROGRAMS) symlinkSync(findProgram(name), this.path(`bin/${name}`));
    symlinkSync(path.resolve('node_modules'), this.path('node_modules'));
    // Whatever host an example names, curl connects to the test's server.
    const { host, port } = new URL(service.url);
    this.write('.curlrc', `connect-to = "::${host}"\nwrite-out = "\\n%{stderr}status %{http_code}\\n"\n`);

    this.env = { PATH: this.path('bin'), HOME: this.folder, PORT: port, ...service.storage.env, ...env };
    this.bash = spawn(findProgram('bash'), ['--norc', '-euo', 'pipefail'], {
      cwd: this.folder,
      env: this.env,
    });
    this.exited = once(this.bash, 'close');
    const cli = path.resolve('dist/src/app/cli.js');
    this.bash.stdin.write(`guildhall() { '${process.execPath}' '${cli}' "$@"; }\n`);
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, content) {
    writeFileSync(this.path(name), content);
  }

  /** Returns what the lines print. A failed command throws, and so does any HTTP error but the `expected` one. */
  async run(lines, expected) {
    this.write('.example', lines);
    this.bash.stdin.write('. ./.example >.out 2>.err </dev/null; echo\n');
    await Promise.race([once(this.bash.stdout, 'data'), this.exited]);
    const [printed, errors] = ['.out', '.err'].map((name) => readFileSync(this.path(name), 'utf8'));
    const statuses = Array.from(errors.matchAll(/status ([45]\d\d)$/gm), ([, status]) => Number(status));
    if (this.bash.exitCode !== null || statuses.some((status) => status !== expected))
      throw new Error(`This failed:\n${lines}\n${printed}\n${errors}`);
    return printed;
  }

  async close() {
    this.bash.kill();
    await this.exited;
    rmSync(this.folder, { recursive: true });
  }
}
