import type { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import type { Clock } from '../../platform/clock';
import type { Database } from '../../platform/database/database';
import type { WakeUps } from '../../platform/database/wake-ups';
import type { WriteQueue } from '../../platform/database/write-queue';
import type { ResolveTxt } from '../../platform/dns';
import type { Scanner } from '../../platform/files/scanner';
import type { FileStore } from '../../platform/files/store';
import type { Worker } from '../../platform/jobs/worker';
import type { Log } from '../../platform/log';
import type { Mailer } from '../../platform/mailer';
import type { Plans } from '../../platform/plans';
import type { Settings, Urls } from '../../platform/settings';
import type { Context } from './context';
import type { Directories } from './directory';
import type { NodeMemory } from './memory/memory-account';
import type { Streams } from './streams/streams';
import type { UsageMeter } from './usage-meter';

/** Runs the GraphQL selections on `Change` that webhooks keep. */
export interface Selections {
  /** Throws a refusal that says what is wrong with it. */
  check(selection: string): Promise<void>;
  /** Without a selection, the change with its record's plain fields. */
  run(
    ctx: Context,
    change: Row<Change>,
    selection: string | null,
  ): Promise<{ data: unknown; errors?: readonly { extensions: { code?: unknown } }[] }>;
}

/** What one node gives the domain. None of it is state that the node could not lose. */
export interface Services {
  settings: Settings;
  urls: Urls;
  plans: Plans;
  clock: Clock;
  log: Log;
  db: Database;
  mailer: Mailer;
  store: FileStore;
  /** Absent unless one is set up. */
  scanner?: Scanner;
  resolveTxt: ResolveTxt;
  /** How long a webhook's receiver has to answer. */
  webhookTimeoutMs: number;
  /** The same on every node; signs links. */
  signingKey: string;
  wakeUps: WakeUps;
  worker: Worker;
  writers: WriteQueue;
  memory: NodeMemory;
  directories: Directories;
  meter: UsageMeter;
  streams: Streams;
  selections: Selections;
}
