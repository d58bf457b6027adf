import { reportJobFailure } from '../domain/integrations/webhooks/report-failure';
import { Consumer, Job, Sweep } from '../domain/kernel/background';
import { Dispatcher } from '../domain/kernel/dispatcher';
import { systemContext } from '../domain/kernel/read';
import type { Services } from '../domain/kernel/services';
import { inBackground } from '../platform/database/database';
import { addJob } from '../platform/jobs/queue';
import type { JobHandler } from '../platform/jobs/worker';
import { exportsUnder } from '../platform/package';

const declared = () => [...new Set(exportsUnder('src/domain', /\.jobs$/))];

export function jobHandlers(services: () => Services, exported = declared()): Map<string, JobHandler> {
  const work = exported.filter((value) => value instanceof Job || value instanceof Sweep);
  const twin = work.find(({ name }, index) => work.findIndex((other) => other.name === name) < index);
  if (twin) throw new Error(`Two jobs or sweeps are named ${twin.name}.`);
  return new Map(
    work.map(({ name, run }) => [
      name,
      async (payload, attempt) => {
        const ctx = systemContext(services());
        try {
          await inBackground(() => run(ctx, payload, attempt));
        } catch (error) {
          if (!attempt.signal.aborted) await reportJobFailure(ctx, { name, payload, attempt });
          throw error;
        }
      },
    ]),
  );
}

/** The worker's side of a node: the dispatcher, the sweeps' timers and the job queue. */
export class Background {
  private readonly dispatcher: Dispatcher;
  private readonly sweeps = declared().filter((value) => value instanceof Sweep);
  private timers: NodeJS.Timeout[] = [];

  constructor(private readonly services: Services) {
    this.dispatcher = new Dispatcher(
      services,
      declared().filter((value) => value instanceof Consumer),
    );
  }

  async start(): Promise<void> {
    await this.services.worker.start();
    this.dispatcher.start();
    // Sweeping at once catches up on whatever fell due while no node ran.
    await this.sweep();
    this.timers = this.sweeps.map((sweep) => setInterval(() => void this.sweep([sweep]), sweep.everyMs));
  }

  /** Queues sweeps. The key keeps it to one waiting job for each, however many nodes ask. */
  async sweep(sweeps = this.sweeps): Promise<void> {
    const { db, worker, log } = this.services;
    try {
      for (const { name } of sweeps) await addJob(db, name, {}, { key: name, maxAttempts: 1 });
      worker.wake();
    } catch (err) {
      log.warn({ err }, 'could not queue a sweep');
    }
  }

  /** Resolves once every change is dispatched and no job is due, including what those jobs led to. */
  async settle(): Promise<void> {
    const { worker } = this.services;
    do {
      await this.dispatcher.catchUp();
      await worker.drain();
    } while (await this.dispatcher.hasWork());
  }

  async stop(): Promise<void> {
    this.timers.forEach(clearInterval);
    await this.dispatcher.stop();
    await this.services.worker.stop();
  }
}
