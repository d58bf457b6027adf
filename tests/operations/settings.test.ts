import { mkdir, readdir, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Client } from 'pg';
import { startNode } from '../../src/app/node';
import { newId } from '../../src/platform/ids';
import { readSettings } from '../../src/platform/settings';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { emptyStorage } from '../support/storage';

const service = useService();

test.each([
  ['PUBLIC_URL', 'example.com'],
  ['PUBLIC_URL', 'https://example.com/?from=mail'],
  ['CORS_ORIGINS', 'https://example.com/app'],
  ['S3_ENDPOINT', 'https://s3.example.com'],
  ['CLAMD_ADDRESS', 'clamd:99999'],
  ['MAIL_FROM', 'Board @ home'],
  ['WEBHOOK_ALLOWED_HOSTS', 'http://hooks.example.com'],
  ['WEBHOOK_ALLOWED_HOSTS', '*.example.com'],
])('%s=%s could not work, and is refused', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^Bad setting: .*${name}`));
});

test('an address is read as a browser would write it', () => {
  const address = 'HTTPS://Example.com:443/';
  expect(readSettings({ PUBLIC_URL: address, CORS_ORIGINS: address })).toMatchObject({
    PUBLIC_URL: 'https://example.com',
    CORS_ORIGINS: ['https://example.com'],
  });
});

describeOnPostgres('with a database server', () => {
  const start = (env) => startNode(readSettings({ ...service.storage.env, PORT: '0', ...env }));

  test('a data folder that cannot be written to stops the start', () =>
    expect(start({ DATA_DIR: 'package.json' })).rejects.toThrow('Bad setting: DATA_DIR'));

  test('a read-only database stops the start', () => {
    const DATABASE_URL = new URL(service.storage.env.DATABASE_URL);
    DATABASE_URL.searchParams.set('options', '-c default_transaction_read_only=on');
    return expect(start({ DATABASE_URL: DATABASE_URL.href })).rejects.toThrow(/DATABASE_URL: .*read-only/);
  });

  test('a database that is not in UTF-8 stops the start', async () => {
    const url = new URL(service.storage.env.DATABASE_URL);
    const name = (url.pathname += '_ascii').slice(1);
    await service.sql(
      `create database ${name} encoding SQL_ASCII locale 'C' locale_provider libc template template0`,
    );
    const started = start({ DATABASE_URL: url.href }).finally(() => service.sql(`drop database ${name}`));
    await expect(started).rejects.toThrow(/DATABASE_URL: .*SQL_ASCII.*UTF8/);
  });

  test.each(['migrations', 'users'])("another program's table %s stops the start", async (table) => {
    const { env, remove } = await emptyStorage();
    const other = new Client(env.DATABASE_URL);
    await other.connect();
    await other.query(`create table ${table} (id int)`).finally(() => other.end());
    await expect(start(env).finally(remove)).rejects.toThrow(/DATABASE_URL: .*another program's tables/);
  });
});

test('without SMTP_URL, the outbox drops mail that is 30 days old and nothing else', async () => {
  const outbox = path.join(service.storage.env.DATA_DIR, 'outbox');
  const [old, recent] = [`${newId()}.eml`, `${newId()}.eml`];
  await mkdir(outbox);
  for (const [name, days] of Object.entries({ [old]: 31, [recent]: 29, 'kept.eml': 31 })) {
    const written = new Date(Date.now() - days * 86_400_000);
    await writeFile(path.join(outbox, name), 'To: someone@example.com\r\n\r\n');
    await utimes(path.join(outbox, name), written, written);
  }
  await service.user({ email: 'reader@example.com' });
  await service.anonymous.ok.post('/sign-in-links', { email: 'reader@example.com' });

  expect(await service.mailTo('reader@example.com')).toHaveLength(1);
  expect((await readdir(outbox)).sort()).toEqual([recent, expect.stringMatching(/\.eml$/), 'kept.eml']);
});
