import { randomUUID } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Client } from 'pg';

export const onPostgres = Boolean(process.env.DATABASE_URL);

async function administer(sql) {
  const client = new Client(process.env.DATABASE_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/**
 * The settings of an empty installation: a data folder and, with `DATABASE_URL`, a database of its own there.
 * `migrated` lets an embedded one come with its tables, which is quicker.
 */
export async function emptyStorage({ embedded = !onPostgres, migrated = false } = {}) {
  const DATA_DIR = await mkdtemp(path.join(tmpdir(), 'guildhall-test-'));
  const removeFolder = () => rm(DATA_DIR, { recursive: true, force: true });
  if (embedded) {
    const template = migrated ? process.env.MIGRATED_TEMPLATE : process.env.EMPTY_TEMPLATE;
    await cp(path.join(template, 'database'), path.join(DATA_DIR, 'database'), { recursive: true });
    return { env: { DATA_DIR, DATABASE_URL: '' }, remove: removeFolder };
  }
  const name = `guildhall_test_${randomUUID().replaceAll('-', '')}`;
  await administer(`create database ${name}`);
  return {
    env: {
      DATA_DIR,
      DATABASE_URL: Object.assign(new URL(process.env.DATABASE_URL), { pathname: name }).href,
    },
    remove: () => Promise.all([removeFolder(), administer(`drop database ${name} with (force)`)]),
  };
}
