/** Runs work one at a time for each key, and side by side for different keys. */
export class KeyedQueue {
  private readonly tails = new Map<string, Promise<void>>();

  run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = this.tails.get(key)?.then(work) ?? work();
    const leave = () => {
      if (this.tails.get(key) === tail) this.tails.delete(key);
    };
    const tail = result.then(leave, leave);
    this.tails.set(key, tail);
    return result;
  }
}
