import { EventEmitter } from 'node:events';
import { Client } from 'pg';
import { SECOND } from '../clock';
import { newId } from '../ids';
import type { Log } from '../log';
import type { Database } from './database';

const CHANNEL = 'guildhall';
const COALESCE_MS = 20;
/** Keeps a payload under PostgreSQL's 8,000 bytes. */
const IDS_PER_NOTICE = 100;

/** Anything else that is listened for. No guild's id begins so. */
type Topic = `/${string}`;

type Events = { local: [guildId: string]; any: [guildId: string]; missed: [] } & Record<Topic, []>;

/**
 * Tells this node and the others that a guild has new changes. It is only a hint, sent after the commit: readers
 * find the changes in the log, and poll in case a hint is lost.
 */
export class WakeUps extends EventEmitter<Events> {
  private readonly node = newId();
  private readonly unsent = new Set<string>();
  private sending?: NodeJS.Timeout;
  private reconnecting?: NodeJS.Timeout;
  private listener?: Client;
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {
    super();
    this.setMaxListeners(Infinity);
  }

  announce(guildId: string): void {
    this.emit('local', guildId);
    this.emit('any', guildId);
    this.tellOthers(guildId);
  }

  announceTopic(topic: Topic): void {
    this.emit(topic);
    this.tellOthers(topic);
  }

  async listen(): Promise<void> {
    if (this.database.embedded || this.stopped) return;
    const client = (this.listener = new Client(this.database.pool.options));
    client.on('error', (err) => this.log.warn({ err }, 'lost the connection for wake-ups'));
    client.once('end', () => {
      if (!this.stopped) this.reconnecting = setTimeout(() => void this.listen(), SECOND);
    });
    client.on('notification', ({ payload = '' }) => {
      const [node, ...names] = payload.split(' ');
      if (node === this.node) return;
      for (const name of names) {
        if (name.startsWith('/')) this.emit(name as Topic);
        else this.emit('any', name);
      }
    });
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      this.emit('missed');
    } catch {
      await client.end();
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.sending);
    clearTimeout(this.reconnecting);
    await this.send();
    await this.listener?.end();
  }

  private tellOthers(name: string): void {
    if (this.database.embedded || this.stopped) return;
    this.unsent.add(name);
    this.sending ??= setTimeout(() => void this.send(), COALESCE_MS);
  }

  private async send(): Promise<void> {
    const names = [...this.unsent];
    this.unsent.clear();
    this.sending = undefined;
    while (names.length > 0) {
      const payload = [this.node, ...names.splice(0, IDS_PER_NOTICE)].join(' ');
      await this.database
        .send({ text: 'select pg_notify($1, $2)', values: [CHANNEL, payload] })
        .catch((err: unknown) => this.log.warn({ err }, 'could not wake other nodes'));
    }
  }
}
