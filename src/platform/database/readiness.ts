import { Pool } from 'pg';
import { SECOND } from '../clock';

/** It changes nothing, and fails on a server that is read-only. */
const PROBE = 'delete from migrations where false';

/** Asks a server whether it takes writes, on a connection that no user's work can occupy. */
export class Readiness {
  private readonly pool: Pool;
  private asking?: Promise<unknown>;

  constructor({ options }: Pool) {
    this.pool = new Pool({ ...options, max: 1, query_timeout: 4 * SECOND }).on('error', () => undefined);
  }

  /** After a failure the pool drops its connection, so the next check reaches whichever server is primary by then. */
  check(): Promise<unknown> {
    return (this.asking ??= this.pool.query(PROBE).finally(() => (this.asking = undefined)));
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}
