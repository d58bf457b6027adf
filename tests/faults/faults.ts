import { statfsSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import path from 'node:path';
import { Client } from 'pg';

// A fault has a `name`, a `begin` and an `end`, and may say how long it lasts.

export const outage = (name, servers, signal) => ({
  name,
  begin: () => Promise.all([servers].flat().map((server) => server.stop(signal))),
  end: () => Promise.all([servers].flat().map((server) => server.start())),
});

export const freeze = (node, seconds) => ({
  name: `a node frozen for ${seconds} s`,
  lastsMs: seconds * 1000,
  begin: () => node.signal('SIGSTOP'),
  end: () => node.signal('SIGCONT'),
});

/** As after a failover to a standby: open connections end, and new ones take no writes. */
export function readOnlySpell({ env }) {
  async function run(...statements) {
    const client = new Client(env.DATABASE_URL);
    await client.connect();
    for (const statement of statements) await client.query(statement);
    await client.end();
  }
  return {
    name: 'PostgreSQL read-only',
    begin: () =>
      run(
        'alter database postgres set default_transaction_read_only = on',
        "select pg_terminate_backend(pid) from pg_stat_activity where datname = 'postgres' and pid <> pg_backend_pid()",
      ),
    end: () => run('set default_transaction_read_only = off', 'alter database postgres reset all'),
  };
}

const MB = 1024 * 1024;

/** Really fills the file system at `SMALL_DISK`, which holds the database. */
export function fullDisk(disk, afterwards) {
  const { blocks, bsize } = statfsSync(disk);
  if (blocks * bsize > 4096 * MB)
    throw new Error('SMALL_DISK must be a file system of its own, of at most 4 GB.');
  const ballast = path.join(disk, 'ballast');
  return {
    name: 'a full disk',
    lastsMs: 3000,
    async begin() {
      const file = await open(ballast, 'w');
      try {
        for (const chunk = Buffer.alloc(4 * MB); ;) await file.write(chunk);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      } finally {
        await file.close();
      }
    },
    end: () => rm(ballast).then(afterwards),
  };
}
