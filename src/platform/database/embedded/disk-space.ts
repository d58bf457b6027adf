import { statfsSync } from 'node:fs';
import { StartupError } from '../../errors';
import type { Log } from '../../log';

const MB = 1024 * 1024;
/** PostgreSQL crashes if it cannot make its next 16 MB file of log. As much again is for the statement under way. */
const RESERVE_MB = 32;

/** Watches the disk that holds a folder, and logs when it fills and when it has room again. */
export class DiskSpace {
  private wasFull = false;

  constructor(
    private readonly folder: string,
    private readonly log: Log,
  ) {}

  /** For a command that cannot do without writing. */
  requireRoom(): void {
    if (this.isFull())
      throw new StartupError(`The disk of ${this.folder} is full: it needs ${RESERVE_MB} MB free.`);
  }

  isFull(): boolean {
    const { blocks, bavail, bsize } = statfsSync(this.folder);
    const freeMb = Math.floor((bavail * bsize) / MB);
    // A file system that does not know its size reports no blocks at all.
    const full = blocks > 0 && freeMb < RESERVE_MB;
    if (full === this.wasFull) return full;
    const facts = { folder: this.folder, freeMb, neededMb: RESERVE_MB };
    if (full) this.log.error(facts, 'the disk is full: writes are refused until it has room');
    else this.log.info(facts, 'the disk has room: writes are accepted');
    return (this.wasFull = full);
  }
}
