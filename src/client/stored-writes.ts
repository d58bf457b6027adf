import type { Write } from './writes';

/** A browser's `localStorage`, or anything like it. */
export interface WriteStorage {
  getItem(key: string): string | null | undefined;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** The writes of one member in one guild, kept across a reload. Several tabs may share them. */
export class StoredWrites {
  private readonly prefix: string;

  constructor(
    private readonly storage: WriteStorage | undefined,
    guildId: string,
    userId: string,
  ) {
    // The number is that of the format.
    this.prefix = `guildhall.outbox.1 ${guildId} ${userId}`;
  }

  all(): Write[] {
    return this.ids().flatMap((id) => this.get(id) ?? []);
  }

  get(id: string): Write | undefined {
    return this.ifPossible((storage) => JSON.parse(storage.getItem(`${this.prefix} ${id}`) ?? '') as Write);
  }

  /** Returns whether it is kept. */
  set(write: Write): boolean {
    const isKept = this.ifPossible((storage) => {
      storage.setItem(`${this.prefix} ${write.id}`, JSON.stringify(write));
      const ids = this.ids();
      if (!ids.includes(write.id)) storage.setItem(this.prefix, [...ids, write.id].join(' '));
      return true;
    });
    return isKept ?? false;
  }

  delete(id: string): void {
    this.ifPossible((storage) => {
      storage.removeItem(`${this.prefix} ${id}`);
      const others = this.ids().filter((other) => other !== id);
      if (others.length > 0) storage.setItem(this.prefix, others.join(' '));
      else storage.removeItem(this.prefix);
    });
  }

  private ids(): string[] {
    return this.ifPossible((storage) => storage.getItem(this.prefix)?.split(' ')) ?? [];
  }

  /** A storage that is full or forbidden must not stop a write from being sent. */
  private ifPossible<Result>(use: (storage: WriteStorage) => Result): Result | undefined {
    try {
      return this.storage && use(this.storage);
    } catch {
      return undefined;
    }
  }
}
