import { loopTurn } from '../../platform/loop-turns';

/** Cuts a list into runs that each weigh `most` at most, unless one item alone weighs more. */
export function* slicesOf<T>(items: Iterable<T>, most: number, weigh: (item: T) => number): Generator<T[]> {
  let [slice, weight]: [T[], number] = [[], 0];
  for (const item of items) {
    const own = weigh(item);
    if (slice.length > 0 && weight + own > most) {
      yield slice;
      [slice, weight] = [[], 0];
    }
    slice.push(item);
    weight += own;
  }
  if (slice.length > 0) yield slice;
}

/** Reads a long list in several statements, one after another, so that each result is paid for before the next. */
export async function inSlices<T, R>(
  items: readonly T[],
  most: number,
  fetch: (slice: T[]) => Promise<R[]>,
  weigh: (item: T) => number = () => 1,
): Promise<R[]> {
  const results: R[][] = [];
  for (const slice of slicesOf(items, most, weigh)) results.push(await fetch(slice));
  return results.flat();
}

const MS_AT_ONE_GO = 5;

/** Works through a long list, with other requests served meanwhile. All of a guild's long lists share one turn. */
export async function eachGivingWay<T>(
  guildId: string,
  items: Iterable<T>,
  work: (item: T) => unknown,
): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - since < MS_AT_ONE_GO) continue;
    await loopTurn(guildId);
    since = performance.now();
  }
}
