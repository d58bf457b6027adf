import { existsSync } from 'node:fs';
import path from 'node:path';
import { onPostgres } from './storage';

export const findProgram = (name) =>
  [...process.env.PATH.split(path.delimiter), '/usr/sbin']
    .map((folder) => path.join(folder, name))
    .find(existsSync);

const sayLeftOut = (title, reason) => process.stderr.write(`Left out: ${title} (${reason}).\n`);

function leaveOut(title, reason, isFailure) {
  if (!isFailure) sayLeftOut(title, reason);
  (isFailure ? test : test.skip)(title, () => {
    throw new Error(`${title} cannot run: ${reason}.`);
  });
}

/** A suite that needs a program. Without it the suite is left out with a line saying so, and in CI it fails. */
export function describeWith(program, title, suite) {
  const found = findProgram(program);
  if (found) describe(title, () => suite(found));
  else leaveOut(title, `${program} is not installed`, Boolean(process.env.CI));
}

/** A suite about the embedded database itself, which a run on PostgreSQL need not repeat. */
export function describeOnEmbedded(title, suite) {
  if (onPostgres) leaveOut(title, 'it runs without DATABASE_URL', false);
  else describe(title, suite);
}

/** A suite that needs a database server, such as one with several nodes. CI runs everything in both modes. */
export function describeOnPostgres(title, suite) {
  if (onPostgres) describe(title, suite);
  else leaveOut(title, 'it needs DATABASE_URL', false);
}

/** `test`, for the few of a suite that need a database server, such as those that hold a lock from a second connection. */
export function testIfOnPostgres(what) {
  if (!onPostgres) sayLeftOut(what, 'they need DATABASE_URL');
  return onPostgres ? test : test.skip;
}
