#!/usr/bin/env node
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Welcome } from '../domain/workflows/first-start';
import { StartupError } from '../platform/errors';
import { createLog } from '../platform/log';
import { VERSION } from '../platform/package';
import { readSettings } from '../platform/settings';
import type { NodeOptions, RunningNode } from './node';
import type { ExportCommandOptions } from './transfer/export-command';
import type { ImportCommandOptions } from './transfer/import-command';

// Each command loads its own code, so that `--help` and a bad setting answer at once.

const print = (text: string) => process.stdout.write(`${text}\n`);
const report = (line: string) => void process.stderr.write(`${line}\n`);

function fail(error: unknown): never {
  const isExpected = error instanceof StartupError;
  process.stderr.write(`${isExpected ? error.message : String((error as Error).stack ?? error)}\n`);
  process.exit(1);
}

function welcomeText({ apiKey, signInUrl, guildId }: Welcome, base: string): string {
  return `
Guildhall made an operator and a workspace. This is shown once.

  Sign in (works once, within the hour):
    ${signInUrl}

  API key:
    ${apiKey}

  Try it:
    curl -H 'Authorization: Bearer ${apiKey.replaceAll("'", `'\\''`)}' ${base}/consumer/v1/guilds/${guildId}/projects/default/tasks
`;
}

/** Past the drain's own limits, only a database that does not answer can be holding the process. */
const EXIT_WITHIN_MS = 25_000;

function stopOnSignals(node: RunningNode): void {
  const { log } = node.services;
  let signalled = false;
  const stop = (signal: string) => {
    // Under `npm start` one Ctrl-C arrives twice.
    if (signalled) return;
    signalled = true;
    log.info({ signal }, 'stopping');
    setTimeout(() => fail(new StartupError('Gave up waiting for a clean stop.')), EXIT_WITHIN_MS);
    node.stop().then(() => process.exit(0), fail);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

async function run(options: NodeOptions): Promise<void> {
  const settings = readSettings(process.env);
  const node = await (await import('./node.js')).startNode(settings, options);
  const { log, urls, db } = node.services;
  stopOnSignals(node);
  // One forgotten promise is no reason to drop every request and stream.
  process.on('unhandledRejection', (err) => log.error({ err }, 'unhandled rejection'));
  if (node.welcome) print(welcomeText(node.welcome, urls.base));
  log.info(
    {
      url: urls.base,
      port: node.port,
      role: options.role,
      database: db.embedded ? 'embedded' : 'postgresql',
    },
    node.port === undefined ? 'working' : 'listening',
  );
}

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('It must be a port number.');
}

async function migrate(): Promise<void> {
  const settings = readSettings(process.env);
  const { db, applied } = await (await import('./services.js')).openDatabase(settings, createLog('silent'));
  await db.close();
  print(
    applied.length > 0 ? applied.map((name) => `Applied ${name}`).join('\n') : 'The database is up to date.',
  );
}

const shell = () => import('./shell.js');

async function signInLink(email?: string): Promise<void> {
  const settings = readSettings(process.env);
  print(await (await shell()).signInLinkCommand(settings, email));
}

const onArchive = (command: 'backupCommand' | 'restoreCommand') => async (file: string) => {
  const settings = readSettings(process.env);
  print(await (await shell())[command](settings, path.resolve(file), report));
};

const program = new Command('guildhall')
  .description('A self-hosted workspace backend. Its settings are environment variables.')
  .version(VERSION);

program
  .command('serve')
  .description('migrate the database, then serve the API and the pages, and do the background work')
  .option('--no-worker', 'leave the background work to `guildhall worker`')
  .action(({ worker }: { worker: boolean }) => run({ role: worker ? undefined : 'api' }));
program
  .command('worker')
  .description('migrate the database, then do the background work only')
  .option('--port <port>', 'serve /healthz, /readyz and /metrics there', portNumber)
  .action(({ port }: { port?: number }) => run({ role: 'worker', workerPort: port }));
program.command('migrate').description('bring the database up to date, and exit').action(migrate);
program
  .command('sign-in-link')
  .description('print a link that signs a user in once')
  .argument('[email]', 'whose link; the first operator if left out')
  .action(signInLink);
program
  .command('backup')
  .description('write the database and the files to one archive; the server may keep running')
  .argument('<file>', 'the archive to write, a .tar.gz')
  .action(onArchive('backupCommand'));
program
  .command('restore')
  .description('fill an empty installation from an archive')
  .argument('<file>', 'an archive that `guildhall backup` wrote')
  .action(onArchive('restoreCommand'));

/** A command that is an ordinary client of a running service. */
const remoteCommand = (name: string) =>
  program
    .command(name)
    .addOption(
      new Option('--url <url>', "the service's address; this machine's if left out").env('GUILDHALL_URL'),
    )
    .addOption(new Option('--key <key>', 'an API key').env('GUILDHALL_API_KEY'))
    .addOption(new Option('--guild <id>', 'the guild, if the key reaches several').env('GUILDHALL_GUILD'));

remoteCommand('import')
  .description("import another tool's export, a spreadsheet or an exported archive into a running service")
  .argument('<file>', 'the file; its format is recognised from its content')
  .option('--project <id>', 'import into this project, or `default`, instead of a new one')
  .option('--project-name <name>', "the new project's name")
  .option('--format <format>', 'the format, if it is not recognised')
  .option('--encoding <encoding>', "a text file's encoding, such as windows-1252")
  .option(
    '--mapping <json or file>',
    'overrides the columns, date order, statuses and people that are guessed',
  )
  .option('--dry-run', 'report what would be imported, and change nothing')
  .action(async (file: string, options: ImportCommandOptions) => {
    print(await (await import('./transfer/import-command.js')).importCommand(file, options, report));
  });
remoteCommand('export')
  .description("save all that the key's user may see in a guild of a running service")
  .argument('<file>', 'the archive to write, a .tar.gz; or a .csv for the tasks alone')
  .option('--project <id>', 'keep to this project')
  .action(async (file: string, options: ExportCommandOptions) => {
    print(await (await import('./transfer/export-command.js')).exportCommand(file, options, report));
  });

program.parseAsync().catch(fail);
