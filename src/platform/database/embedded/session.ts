import type { PGlite } from '@electric-sql/pglite';
import { SECOND } from '../../clock';

const ANSWER_PART_BYTES = 1024 * 1024;
const CHECKPOINT_DUE = `
  select 1 from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > 16 * 1024 * 1024`;

/** PGlite's one session, and what a server's other processes would do for it. */
export class Session {
  private used = false;
  /** As the last ReadyForQuery gave it: idle, in a transaction, or in one that has failed. */
  private status = 'I';
  private readOnly = false;
  private nextUpkeepAt = 0;

  constructor(private readonly db: PGlite) {}

  /** `messages` are a connection's greeting, or all those of one statement. */
  async run(messages: Uint8Array, readOnly: boolean, answer: (bytes: Uint8Array) => void): Promise<void> {
    // Only a greeting has no type byte.
    if (messages[0] === 0) await this.reset();
    else await this.setReadOnly(readOnly);
    // Not after the statement, which may itself fill the disk.
    if (this.status === 'I' && !readOnly) await this.checkpointIfDue();
    await this.execute(messages, answer);
  }

  private async execute(messages: Uint8Array, answer: (bytes: Uint8Array) => void): Promise<void> {
    let parts: Uint8Array[] = [];
    let size = 0;
    const flush = () => {
      if (size > 0) answer(new Uint8Array(Buffer.concat(parts)));
      [parts, size] = [[], 0];
    };
    await this.db.execProtocolRawStream(messages, {
      syncToFs: false,
      onRawData: (bytes) => {
        if (size >= ANSWER_PART_BYTES) flush();
        // The bytes are a view of memory that PostgreSQL writes to again.
        parts.push(bytes.slice());
        size += bytes.length;
        this.status = String.fromCharCode(bytes.at(-1) ?? 0);
      },
    });
    flush();
  }

  /** A connection must not inherit the transaction, settings or prepared statements of the one before. */
  private async reset(): Promise<void> {
    if (this.used) for (const statement of ['rollback', 'discard all']) await this.db.exec(statement);
    this.used = true;
    this.status = 'I';
    this.readOnly = false;
  }

  private async setReadOnly(readOnly: boolean): Promise<void> {
    if (this.status === 'T' && readOnly) await this.db.exec('set transaction read only');
    if (this.status !== 'I' || readOnly === this.readOnly) return;
    await this.db.exec(`set default_transaction_read_only = ${readOnly}`);
    this.readOnly = readOnly;
  }

  /** There is no checkpointer: the log would be kept, and replayed after a kill, from the start. */
  private async checkpointIfDue(): Promise<void> {
    if (performance.now() < this.nextUpkeepAt) return;
    if ((await this.db.query(CHECKPOINT_DUE)).rows.length > 0) await this.db.exec('checkpoint');
    this.nextUpkeepAt = performance.now() + SECOND;
  }
}
