import DataLoader from 'dataloader';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import type { Reader } from '../src/domain/kernel/reader';
import { inSlices } from '../src/domain/kernel/slices';
import { invalid } from '../src/platform/errors';

/** An operation's cost is estimated before it runs, from typical list lengths. This bounds the untypical. */
export const MAX_RECORDS = 200_000;
const spent = new WeakMap<Context, number>();

/** It rejects rather than throws: the executor would abandon a list's earlier items, and leave their rejections unhandled. */
export function spending<T>(ctx: Context, records: number, work: () => T): T | Promise<never> {
  const total = (spent.get(ctx) ?? 0) + records;
  spent.set(ctx, total);
  if (total <= MAX_RECORDS) return work();
  return Promise.reject(invalid('query', `reaches more than ${MAX_RECORDS} records; ask for less at a time`));
}

/** One value for each owner. A reader is an owner that lasts for one guild of an operation, until its next write. */
export function oncePer<O extends object, T>(create: (owner: O) => T): (owner: O) => T {
  const values = new WeakMap<O, T>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, create(owner));
    return values.get(owner) as T;
  };
}

/** What one statement may bring, in short rows such as comments. */
const ROWS_A_STATEMENT = 10_000;
/** A record with lists of its own can be as large as this many. */
const ROWS_A_RECORD = 20;

/** Gathers the keys asked for in one tick into as few calls of `fetch` as their rows allow. Each gets those that name it. */
export function batch<V>(
  fetch: (keys: string[]) => Promise<V[]>,
  keysOf: (row: V) => string | readonly string[],
) {
  return new DataLoader<{ key: string; rows: number }, V[], string>(
    async (wanted) => {
      const found = new Map<string, V[]>(wanted.map(({ key }) => [key, []]));
      const fetchSlice = (slice: { key: string }[]) => fetch(slice.map(({ key }) => key));
      for (const row of await inSlices(wanted, ROWS_A_STATEMENT, fetchSlice, ({ rows }) => rows))
        for (const key of [keysOf(row)].flat()) found.get(key)?.push(row);
      return wanted.map(({ key }) => found.get(key) ?? []);
    },
    { cacheKeyFn: ({ key }) => key },
  );
}

/** Loads a guild's records in batches. What `fetch` leaves out, because it is gone or hidden, is left out here. */
export function loader<V>(
  fetch: (reader: Reader, keys: string[]) => Promise<V[]>,
  keysOf: (row: V) => string | readonly string[],
) {
  const batchOf = oncePer((reader: Reader) => batch((keys) => fetch(reader, keys), keysOf));
  const load = (ctx: Context, guildId: string, key: string, rows = ROWS_A_RECORD) =>
    reading(ctx, guildId, (reader) => batchOf(reader).load({ key, rows }));
  return {
    async one(ctx: Context, guildId: string, key: string | null | undefined): Promise<V | null> {
      return key ? ((await load(ctx, guildId, key))[0] ?? null) : null;
    },
    /** `rowsEach` is how many rows a key may have, where that is many. */
    many(ctx: Context, guildId: string, keys: readonly string[], rowsEach?: number): V[] | Promise<V[]> {
      if (keys.length === 0) return [];
      return spending(ctx, keys.length, async () => {
        const rows = (await Promise.all(keys.map((key) => load(ctx, guildId, key, rowsEach)))).flat();
        return spending(ctx, Math.max(0, rows.length - keys.length), () => rows);
      });
    },
  };
}

export const byId = <V extends { id: string }>(fetch: (reader: Reader, ids: string[]) => Promise<V[]>) =>
  loader(fetch, (row) => row.id);
