import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from 'pg';
import { SMTPServer } from 'smtp-server';
import { Daemon, freePorts, scratchFolder } from '../support/daemon';
import { serve } from '../support/process';
import { findProgram } from '../support/programs';
import { Receiver } from '../support/receiver';

// Everything that a run breaks is its own: started here, on loopback, in temporary folders.

export function needed(name) {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  const program =
    findProgram(name) ?? versions.map((each) => `${debian}/${each}/bin/${name}`).find(existsSync);
  if (!program) throw new Error(`The faults need the program ${name}.`);
  return program;
}

export async function startPostgres(disk) {
  const folder = await scratchFolder('postgres', disk);
  const [port] = await freePorts(1);
  const data = path.join(folder, 'data');
  const DATABASE_URL = `postgres://postgres@127.0.0.1:${port}/postgres`;

  // PostgreSQL refuses to run as root.
  const isRoot = process.getuid() === 0;
  if (isRoot) execFileSync('chown', ['postgres', folder]);
  const asOwner = isRoot ? [needed('setpriv'), '--reuid=postgres', '--regid=postgres', '--init-groups'] : [];
  const [init, ...initArgs] = [
    ...asOwner,
    needed('initdb'),
    data,
    '-Upostgres',
    '-Atrust',
    '-EUTF8',
    '--no-locale',
    '-N',
  ];
  execFileSync(init, initArgs, { cwd: folder, stdio: 'pipe' });

  async function isReady() {
    const client = new Client(DATABASE_URL).on('error', () => {});
    return client.connect().then(
      () => client.end().then(() => true),
      () => false,
    );
  }
  const [program, ...args] = [
    ...asOwner,
    needed('postgres'),
    '-D',
    data,
    '-h',
    '127.0.0.1',
    '-p',
    String(port),
    '-k',
    folder,
  ];
  return new Daemon({ program, args, folder, env: { DATABASE_URL }, isReady }).start();
}

/** An SMTP server that keeps the subjects it has taken. */
export async function startMailServer() {
  const [port] = await freePorts(1);
  let server;
  const mail = {
    env: { SMTP_URL: `smtp://127.0.0.1:${port}` },
    subjects: [],
    async start() {
      server = new SMTPServer({
        disabledCommands: ['AUTH', 'STARTTLS'],
        disableReverseLookup: true,
        closeTimeout: 1,
        onData: (stream, _, done) =>
          text(stream).then((message) => {
            mail.subjects.push(/^Subject: (.*)/m.exec(message.replace(/\r\n(?= )/g, ''))[1]);
            done();
          }, done),
      }).on('error', () => {});
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return mail;
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
    remove: () => mail.stop(),
  };
  return mail.start();
}

/** A webhook receiver that comes back on its port. */
export async function startReceiver() {
  const receiver = await new Receiver().start();
  return Object.assign(receiver, {
    env: { WEBHOOK_ALLOWED_HOSTS: `127.0.0.1:${receiver.port}` },
    start: () => once(receiver.server.listen(receiver.port, '127.0.0.1'), 'listening'),
    remove: () => receiver.stop(),
  });
}

/** A `guildhall serve` process that is started again only when it was killed on purpose, as by a supervisor. */
export async function startGuildhall(env) {
  const [port] = await freePorts(1);
  const node = {
    url: `http://127.0.0.1:${port}`,
    runs: [],
    async start() {
      node.runs.push(await serve({ ...env, PORT: String(port) }));
      return node;
    },
    signal: (name) => node.runs.at(-1).child.kill(name),
    stop: () => node.runs.at(-1).stop('SIGKILL'),
    remove: () => node.stop(),
    /** Lines logged as errors, but for a full disk's, and any end that was not a kill. */
    complaints: () =>
      node.runs.flatMap((run) => [
        ...(run.stdout.match(/^.*"level":"error".*$/gm) ?? []).filter(
          (line) => !line.includes('the disk is full'),
        ),
        ...(run.child.exitCode === null ? [] : [`A node exited with ${run.child.exitCode}: ${run.stderr}`]),
      ]),
  };
  return node.start();
}
