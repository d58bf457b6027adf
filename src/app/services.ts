import { Directories } from '../domain/kernel/directory';
import { Backlog } from '../domain/kernel/memory/backlog';
import { ReadBudget } from '../domain/kernel/memory/read-budget';
import { Permits } from '../domain/kernel/memory/permits';
import type { Services } from '../domain/kernel/services';
import { Streams } from '../domain/kernel/streams/streams';
import { UsageMeter } from '../domain/kernel/usage-meter';
import { type Clock, systemClock } from '../platform/clock';
import { Database } from '../platform/database/database';
import { migrate } from '../platform/database/migrate';
import { explainRefusal } from '../platform/database/server';
import { WakeUps } from '../platform/database/wake-ups';
import { WriteQueue } from '../platform/database/write-queue';
import { type ResolveTxt, txtResolver } from '../platform/dns';
import { Clamd, type Scanner } from '../platform/files/scanner';
import { createStore, type FileStore } from '../platform/files/store';
import { Worker } from '../platform/jobs/worker';
import { createLog, type Log } from '../platform/log';
import { createMailer } from '../platform/mailer';
import { REQUEST_TIMEOUT_MS } from '../platform/outgoing-http';
import { readPlans } from '../platform/plans';
import { type Settings, urlsOf } from '../platform/settings';
import { jobHandlers } from './background';
import { selections } from './graphql/selections';

/** What tests pass in instead of the real thing. */
export interface Overrides {
  clock?: Clock;
  log?: Log;
  store?: FileStore;
  scanner?: Scanner;
  resolveTxt?: ResolveTxt;
  webhookTimeoutMs?: number;
}

/** Opens the database and brings it up to date. Returns the migrations that this took. */
export async function openDatabase(
  settings: Settings,
  log: Log,
): Promise<{ db: Database; applied: string[] }> {
  const db = await Database.open(settings, log);
  try {
    return { db, applied: await migrate(db) };
  } catch (error) {
    await db.close();
    throw explainRefusal(error);
  }
}

/** Builds a node's services. Nothing runs by itself yet. */
export async function openServices(settings: Settings, overrides: Overrides = {}): Promise<Services> {
  const { clock = systemClock, log = createLog(settings.LOG_LEVEL) } = overrides;
  const plans = readPlans(settings.PLANS_FILE);
  const { db } = await openDatabase(settings, log);
  const services: Services = {
    settings,
    urls: urlsOf(settings),
    plans,
    clock,
    log,
    db,
    mailer: createMailer(settings, log),
    store: overrides.store ?? createStore(settings),
    scanner: overrides.scanner ?? (settings.CLAMD_ADDRESS ? new Clamd(settings.CLAMD_ADDRESS) : undefined),
    resolveTxt: overrides.resolveTxt ?? txtResolver(),
    webhookTimeoutMs: overrides.webhookTimeoutMs ?? REQUEST_TIMEOUT_MS,
    signingKey: '',
    wakeUps: new WakeUps(db, log),
    worker: new Worker(
      db,
      log,
      jobHandlers(() => services),
    ),
    writers: new WriteQueue(db),
    memory: { backlog: new Backlog(), permits: new Permits(), reads: new ReadBudget() },
    directories: new Directories(db),
    meter: new UsageMeter(db, clock, plans, log),
    streams: new Streams(() => services),
    selections,
  };
  return services;
}

export async function closeServices({ streams, meter, wakeUps, store, db }: Services): Promise<void> {
  streams.stop();
  await meter.stop();
  await wakeUps.stop();
  await store.close();
  await db.close();
}
