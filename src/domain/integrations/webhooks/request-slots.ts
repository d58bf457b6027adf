import type { Services } from '../../kernel/services';

// A request holds one of the worker's lanes while it waits. These bounds keep half of the lanes for other work, and
// keep slow receivers, one guild, or all those known to be failing from filling the other half.

export interface Request {
  guildId: string;
  host: string;
  failing: boolean;
}

const BOUNDS: [max: number, competes: (mine: Request, other: Request) => boolean][] = [
  [16, () => true],
  [8, (mine, other) => mine.failing && other.failing],
  [6, (mine, other) => mine.guildId === other.guildId],
  [3, (mine, other) => mine.guildId === other.guildId && mine.host === other.host],
];

const underWay = new WeakMap<Services, Set<Request>>();

/** Runs `work` if this node has room for the request, and says whether it had. */
export async function withSlot(
  services: Services,
  request: Request,
  work: () => Promise<void>,
): Promise<boolean> {
  const requests = underWay.get(services) ?? new Set();
  underWay.set(services, requests);
  if (
    BOUNDS.some(([max, competes]) => [...requests].filter((other) => competes(request, other)).length >= max)
  )
    return false;
  requests.add(request);
  await work().finally(() => requests.delete(request));
  return true;
}
