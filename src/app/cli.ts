#!/usr/bin/env node
import { Command } from 'commander';
import type { Welcome } from '../domain/workflows/first-start';
import { StartupError } from '../platform/errors';
import { createLog } from '../platform/log';
import { VERSION } from '../platform/package';
import { readSettings } from '../platform/settings';

// Each command loads its own code, so that `--help` and a bad setting answer at once.

const print = (text: string) => process.stdout.write(`${text}\n`);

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

async function serve(): Promise<void> {
  const settings = readSettings(process.env);
  const node = await (await import('./node.js')).startNode(settings);
  const { log, urls, db } = node.services;
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => void node.stop().then(() => process.exit(0)));
  if (node.welcome) print(welcomeText(node.welcome, urls.base));
  log.info(
    { url: urls.base, port: node.port, database: db.embedded ? 'embedded' : 'postgresql' },
    'listening',
  );
}

async function migrate(): Promise<void> {
  const settings = readSettings(process.env);
  const { db, applied } = await (await import('./services.js')).openDatabase(settings, createLog('silent'));
  await db.close();
  print(
    applied.length > 0 ? applied.map((name) => `Applied ${name}`).join('\n') : 'The database is up to date.',
  );
}

async function signInLink(email?: string): Promise<void> {
  const settings = readSettings(process.env);
  print(await (await import('./shell-link.js')).shellSignInLink(settings, email));
}

const program = new Command('guildhall')
  .description('A self-hosted workspace backend. Its settings are environment variables.')
  .version(VERSION);

program.command('serve').description('migrate the database, then serve the API and the pages').action(serve);
program.command('migrate').description('bring the database up to date, and exit').action(migrate);
program
  .command('sign-in-link')
  .description('print a link that signs a user in once')
  .argument('[email]', 'whose link; the first operator if left out')
  .action(signInLink);

program.parseAsync().catch((error: unknown) => {
  process.stderr.write(
    `${error instanceof StartupError ? error.message : String((error as Error).stack ?? error)}\n`,
  );
  process.exit(1);
});
