/** Runs each worker's `round` again and again, side by side. */
export class Crew {
  #rounds = new Map();
  #stopping = false;

  constructor(workers) {
    const loops = workers.map(async (worker) => {
      for (let round = 0; !this.#stopping; round++) {
        if (!worker.isSlow) this.#rounds.set(worker, round);
        await worker.round(round);
      }
    });
    this.finished = Promise.all(loops).catch((error) => (this.failure = error));
  }

  /** Returns a check for whether every worker has since finished the round that it was in, but for those that say they are slow. */
  progressCheck() {
    const before = new Map(this.#rounds);
    return () => {
      if (this.failure) throw this.failure;
      return [...this.#rounds].every(([worker, round]) => round > before.get(worker));
    };
  }

  async stop() {
    this.#stopping = true;
    await this.finished;
    if (this.failure) throw this.failure;
  }
}
