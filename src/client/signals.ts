import type { Change } from './stream';

export type Listener = (changes: readonly Change[]) => void;

/** Tells listeners and waiting promises that something in a workspace has changed, until it ends. */
export class Signals {
  private readonly listeners = new Set<Listener>();
  private readonly aborter = new AbortController();
  /** Aborted, with the error as its reason, when the workspace ends. */
  readonly ended = this.aborter.signal;

  listen(listener: Listener): () => void {
    const own: Listener = (changes) => listener(changes);
    this.listeners.add(own);
    return () => void this.listeners.delete(own);
  }

  publish(changes: readonly Change[] = []): void {
    for (const listener of [...this.listeners]) {
      try {
        listener(changes);
      } catch (error) {
        // It is the listener's own fault, and must stop neither the others nor the stream.
        setTimeout(() => {
          throw error;
        });
      }
    }
  }

  /** Resolves with true once a condition holds, or with false after `ms`. Rejects if the workspace ends first. */
  until(holds: () => boolean, ms?: number): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const check = (isOver = false) => {
        if (!holds() && !this.ended.aborted && !isOver) return;
        stop();
        clearTimeout(timer);
        if (this.ended.aborted) reject(this.ended.reason as Error);
        else resolve(holds());
      };
      const stop = this.listen(() => check());
      const timer = ms === undefined ? undefined : setTimeout(() => check(true), ms);
      check();
    });
  }

  end(reason: Error): void {
    this.aborter.abort(reason);
    this.publish();
  }
}
