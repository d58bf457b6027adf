import type { Server } from 'node:net';
import path from 'node:path';
import type { PoolConfig } from 'pg';
import { makeDataFolder } from '../../data-folder';
import type { Log } from '../../log';
import { DiskSpace } from './disk-space';
import { lockDataFolder } from './folder-lock';
import { Supervisor } from './supervisor';
import { poolOver } from './thread-socket';

export interface EmbeddedServer {
  connection: PoolConfig;
  /** Commands run in the server's shell reach the running process through this. */
  lock: Server;
  disk: DiskSpace;
  close(): Promise<void>;
}

export const embeddedFolder = (dataDir: string) => path.join(dataDir, 'database');

/** Runs PostgreSQL on a thread of this process, on the files in `dataDir`. */
export async function startEmbedded(dataDir: string, log: Log): Promise<EmbeddedServer> {
  await makeDataFolder(dataDir);
  const lock = await lockDataFolder(dataDir);
  const folder = embeddedFolder(dataDir);
  const disk = new DiskSpace(folder, log);
  const supervisor = new Supervisor(folder, disk, log);
  const close = () => supervisor.close().finally(() => lock.close());
  await supervisor.start().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    connection: poolOver(() => supervisor.connect()),
    lock,
    disk,
    close,
  };
}
