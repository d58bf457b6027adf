import { Client, Pool, type PoolClient, type PoolConfig } from 'pg';

const TICK_MS = 500;
/** Time is counted in ticks, so that a pause of this process is not taken for the server's. */
const TICKS_BEFORE_PROBING = 2;
const TICKS_BEFORE_GIVING_UP = 8;

const silence = () => Object.assign(new Error('The database server does not answer.'), { code: 'ETIMEDOUT' });

/**
 * A server that is stopped refuses connections, but one that is frozen or cut off says nothing, and its callers would
 * wait for many minutes. When no work completes, this pool dials once more. If even that meets silence, it fails
 * everyone at once until the server answers again. A slow statement on a living server is left alone.
 */
export class WatchedPool extends Pool {
  private readonly inUse = new Set<PoolClient>();
  private stalledTicks = 0;
  private probing = false;

  constructor(config: PoolConfig) {
    super(config);
    this.on('acquire', (client) => this.inUse.add(client));
    this.on('release', (_, client) => {
      this.inUse.delete(client);
      if (!this.isSilent) this.stalledTicks = 0;
    });
    const timer = setInterval(() => (this.ended ? clearInterval(timer) : this.tick()), TICK_MS).unref();
  }

  private get isSilent(): boolean {
    return this.stalledTicks >= TICKS_BEFORE_GIVING_UP;
  }

  /** Throws for as long as callers are being turned away. */
  requireAnswering(): void {
    if (this.isSilent) throw silence();
  }

  override connect(): Promise<PoolClient>;
  override connect(callback: Parameters<Pool['connect']>[0]): void;
  override connect(callback?: Parameters<Pool['connect']>[0]): Promise<PoolClient> | void {
    if (callback) return super.connect(callback);
    return this.isSilent ? Promise.reject(silence()) : super.connect();
  }

  private tick(): void {
    if (this.totalCount === this.idleCount && !this.isSilent) return void (this.stalledTicks = 0);
    if (++this.stalledTicks >= TICKS_BEFORE_PROBING && !this.probing) void this.probe();
    if (this.isSilent) for (const client of this.inUse) client.connection.stream.destroy();
  }

  /** A refusal is an answer too. */
  private async probe(): Promise<void> {
    this.probing = true;
    const client = new Client(this.options).on('error', () => undefined);
    const answered = await client.connect().then(
      () => true,
      ({ message }: Error) => message !== 'timeout expired',
    );
    void client.end();
    if (answered) this.stalledTicks = 0;
    this.probing = false;
  }
}
