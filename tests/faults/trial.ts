import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { until } from '../support/waiting';
import { Crew } from './crew';
import { Site } from './site';
import { bookingWork } from './work/bookings';
import { importWork } from './work/imports';
import { liveClientWork } from './work/live-clients';
import { noticeWork } from './work/notices';
import { subscriberWork } from './work/subscribers';
import { taskWork } from './work/tasks';
import { uploadWork } from './work/uploads';
import { webhookWork } from './work/webhooks';

/** Each sets itself up, and returns its `workers` and a `verify` that gives its figures. */
const WORK = [
  uploadWork,
  noticeWork,
  webhookWork,
  importWork,
  bookingWork,
  taskWork,
  liveClientWork,
  subscriberWork,
];

/** Work of every kind on one installation: things are broken under it, and then all is compared. */
export class Trial {
  faults = {};
  slowestRecoveryMs = 0;

  constructor(name, servers) {
    this.name = name;
    this.site = new Site(servers);
  }

  async start() {
    await this.site.open();
    this.work = [];
    for (const setUp of WORK) this.work.push(await setUp(this.site));
    this.crew = new Crew(this.work.flatMap(({ workers }) => workers));
    await until(this.crew.progressCheck(), 120_000);
    return this;
  }

  /** Begins a fault at a random moment, ends it after a while, and waits for every worker to get through. */
  async inflict({ name, begin, end, lastsMs = randomInt(300, 1500) }) {
    await pause(randomInt(300));
    await begin();
    this.site.sender.isDuringFault = true;
    await pause(lastsMs);
    await end();
    this.site.sender.isDuringFault = false;
    const start = performance.now();
    await until(this.crew.progressCheck(), 120_000);
    const ms = performance.now() - start;
    this.slowestRecoveryMs = Math.max(this.slowestRecoveryMs, ms);
    this.faults[name] = (this.faults[name] ?? 0) + 1;
    console.log(`${this.name}: ${name}; writing again after ${(ms / 1000).toFixed(1)} s`);
  }

  async verify() {
    const { sender, nodes } = this.site;
    await this.crew.stop();
    const figures = {
      ...this.faults,
      'acknowledged requests': sender.acknowledged,
      'retried requests': sender.retries,
    };
    for (const { verify } of this.work) Object.assign(figures, await verify());
    assert.deepEqual(
      nodes.flatMap((node) => node.complaints()),
      [],
    );
    return {
      ...figures,
      'slowest 503, ms': Math.round(sender.slowestRefusalMs),
      'slowest recovery, ms': Math.round(this.slowestRecoveryMs),
    };
  }
}
