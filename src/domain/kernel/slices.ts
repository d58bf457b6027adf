import { setImmediate as giveWay } from 'node:timers/promises';

/** Cuts a list into runs that each weigh `most` at most, unless one item alone weighs more. */
function slicesOf<T>(items: readonly T[], most: number, weigh: (item: T) => number): T[][] {
  const slices: T[][] = [];
  let room = -1;
  for (const item of items) {
    const weight = weigh(item);
    if (weight > room) {
      slices.push([]);
      room = most;
    }
    slices.at(-1)?.push(item);
    room -= weight;
  }
  return slices;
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

const ITEMS_AT_ONE_GO = 200;

/** Works through a long list, with other requests served meanwhile. */
export async function eachGivingWay<T>(items: readonly T[], work: (item: T) => unknown): Promise<void> {
  for (const [index, item] of items.entries()) {
    if (index > 0 && index % ITEMS_AT_ONE_GO === 0) await giveWay();
    work(item);
  }
}
