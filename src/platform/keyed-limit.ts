/** Runs at most so much work at a time for each key. The rest waits in the order in which it came. */
export class KeyedLimit {
  private readonly keys = new Map<string, { running: number; waiting: (() => void)[] }>();

  constructor(private readonly most: number) {}

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.keys.get(key) ?? { running: 0, waiting: [] };
    this.keys.set(key, line);
    if (line.running < this.most) line.running++;
    else await new Promise<void>((admit) => line.waiting.push(admit));
    try {
      return await work();
    } finally {
      const admitNext = line.waiting.shift();
      if (admitNext) admitNext();
      else if (--line.running === 0) this.keys.delete(key);
    }
  }
}
