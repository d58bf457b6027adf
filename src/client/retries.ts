import { UnreachableError } from './errors';

const FIRST_MS = 250;
const LONGEST_MS = 5000;

/** The pauses between one loop's attempts. */
export class Retries {
  private failures = 0;
  private endPause?: () => void;

  succeeded(): void {
    this.failures = 0;
  }

  /** Longer after each failure. The jitter keeps clients from all returning at the same moment after a restart. */
  pause(error?: unknown): Promise<void> {
    const usual = Math.min(LONGEST_MS, FIRST_MS * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    const asked = error instanceof UnreachableError ? error.retryAfterMs : 0;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.max(usual, asked));
      this.endPause = () => resolve(clearTimeout(timer));
    });
  }

  /** Ends the pause, since the network is back or nobody is waiting any more. */
  wake(): void {
    this.endPause?.();
  }
}
