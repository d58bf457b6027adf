import { SECOND } from '../../../platform/clock';
import type { Services } from '../../kernel/services';

// A request holds one of the worker's lanes while it waits. These bounds keep half of the lanes for other work, and
// keep slow receivers, one guild, or all those known to be failing from filling the other half.

export interface Request {
  webhookId: string;
  guildId: string;
  host: string;
  failing: boolean;
}

interface Bound {
  max: number;
  competes(mine: Request, other: Request): boolean;
}

/** The narrowest first, so that a request waits in line only with those that are most like it. */
const BOUNDS: Bound[] = [
  { max: 3, competes: (mine, other) => mine.guildId === other.guildId && mine.host === other.host },
  { max: 6, competes: (mine, other) => mine.guildId === other.guildId },
  { max: 8, competes: (mine, other) => mine.failing && other.failing },
  { max: 16, competes: () => true },
];

const QUICK_REQUEST_MS = 300;

class Slots {
  readonly underWay = new Set<Request>();
  /** By webhook. */
  private readonly waiting = new Map<string, { request: Request; bound: Bound; until: number }>();

  fullBound(request: Request): Bound | undefined {
    const others = [...this.underWay];
    return BOUNDS.find(
      (bound) => others.filter((other) => bound.competes(request, other)).length >= bound.max,
    );
  }

  /**
   * How long to stay away. A line comes back at the pace at which its slots serve a quick receiver: if each of its
   * webhooks asked every second, a few hundred would keep the worker busy with nothing else.
   */
  putOff(request: Request, bound: Bound, now: number): number {
    let ahead = 0;
    for (const [webhookId, other] of this.waiting)
      if (other.until <= now || webhookId === request.webhookId) this.waiting.delete(webhookId);
      else if (other.bound === bound && bound.competes(request, other.request)) ahead++;
    const waitMs = SECOND + Math.round((ahead * QUICK_REQUEST_MS) / bound.max);
    this.waiting.set(request.webhookId, { request, bound, until: now + waitMs });
    return waitMs;
  }
}

const slotsOfNodes = new WeakMap<Services, Slots>();

/** Runs `work` if this node has room for the request, and otherwise says when to ask again. */
export async function withSlot(
  services: Services,
  request: Request,
  work: () => Promise<void>,
): Promise<{ waitMs: number } | undefined> {
  const slots = slotsOfNodes.get(services) ?? new Slots();
  slotsOfNodes.set(services, slots);
  const full = slots.fullBound(request);
  if (full) return { waitMs: slots.putOff(request, full, services.clock.now()) };
  slots.underWay.add(request);
  await work().finally(() => slots.underWay.delete(request));
  return undefined;
}
